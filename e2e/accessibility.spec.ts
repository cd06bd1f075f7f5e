import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} Lab`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await lab.open("fib");
    await lab.button("Next steal").click();
    expect(await seriousViolations(page)).toEqual([]);
  });
}

test("the graph and the player fit a laptop without scrolling", async ({ lab }) => {
  await lab.open("fib");
  await expect(lab.graph).toBeInViewport({ ratio: 1 });
  await expect(lab.player).toBeInViewport({ ratio: 1 });
});

test("nothing scrolls sideways on a phone", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open("mergesort");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});
