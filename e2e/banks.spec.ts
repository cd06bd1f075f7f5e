import { BanksPage } from "./pages/cycle-labs.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a stride conflicts, and padding or interchange cures a column walk", async ({ page }) => {
  const banks = new BanksPage(page);
  await banks.open();
  await banks.slide("Stride", 8);
  await expect(banks.metric("Banks reached")).toHaveText("1 of 8");
  await banks.span("wait").click();
  await expect(banks.narration).toContainText("Word 8 waits for bank 0");
  expect(await seriousViolations(page)).toEqual([]);

  await banks.choose("Pattern", "Column walk");
  await expect(banks.metric("Stalls")).toHaveText("168");
  await expect(banks.metric("Busy on average")).toHaveText("1.09");
  await banks.slide("Padding", 1);
  await expect(banks.source).toContainText("a[8][8 + 1]");
  await expect(banks.metric("Stalls")).toHaveText("0");
  await banks.slide("Padding", 0);
  await banks.tick("Interchange the loops");
  await expect(banks.metric("Cycles")).toHaveText("67");

  // The cursor stays in sight when a slider makes the run far longer, or shorter again.
  await banks.slide("Position", 40);
  for (const busy of [16, 9]) {
    await banks.slide("Banks", 1);
    await banks.slide("Busy time", busy);
    const distanceFromEdge = () =>
      page.locator(".cycle-grid").evaluate((grid) => {
        const { left, right } = grid.getBoundingClientRect();
        const cursor = grid.querySelector(".cycle-future")?.getBoundingClientRect().left ?? NaN;
        return Math.min(cursor - left, right - cursor);
      });
    await expect.poll(distanceFromEdge).toBeGreaterThan(0);
  }
});
