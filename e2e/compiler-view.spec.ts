import { mainDoing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

const SCALE = `void scale(long *a, long n, long x, long y) {
  cilk_for (long i = 0; i < n; i++)
    a[i] = x ^ y;
}`;

test.beforeEach(async ({ lab }) => {
  await lab.open("fib");
  await lab.redrawn(() => lab.paste(mainDoing("long a[4]; scale(a, 4, 1, 2);", SCALE)));
  await lab.tab("Compiler").click();
});

test("source and IR mark each other's lines", async ({ lab, tools }) => {
  await tools.ir.locator(".ir-fork-join", { hasText: "detach" }).first().hover();
  await expect(tools.selectedLine).toContainText("cilk_for");
  await lab.editor.getByText("a[i]").hover();
  await expect(tools.linkedInstructions.first()).toHaveAttribute("data-line", "5");

  await tools.ir.press("ArrowDown");
  await expect(tools.selectedLine).toContainText("void scale");
});

test("a stage shows what it changed", async ({ lab, tools, page }) => {
  await expect(tools.ir).toContainText("function scale");
  await expect(tools.ir.locator("ins, del")).toHaveCount(0);
  await lab.button("Optimised across spawns").click();
  await expect(tools.ir.locator("ins", { hasText: "^" })).toBeVisible();
  await expect(tools.ir.locator("del", { hasText: "^" })).toBeVisible();
  await page.getByRole("checkbox", { name: "Show removed lines" }).uncheck();
  await expect(tools.ir.locator("del", { hasText: "^" })).toBeHidden();
});
