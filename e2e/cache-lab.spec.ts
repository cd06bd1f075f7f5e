import { CacheLab } from "./pages/cache-lab.ts";
import { expect, test } from "./support/test.ts";

test("a pair steps, explains its misses, and loses them after the change", async ({ page }) => {
  const lab = new CacheLab(page);
  await lab.open();
  await lab.goToStart();
  await lab.button("Step").click();
  await expect(lab.narration).toContainText("reads a[0][0]: a compulsory miss in L1");
  await expect(lab.metric("L1 misses")).toHaveText("1,936");

  await lab.change.check();
  await expect(lab.metric("L1 misses")).toHaveText("484");
  await expect(lab.table("misses-by-line")).toContainText("total += a[i][j];");
  await expect(lab.table("before-and-after")).toContainText("1,936");
  await lab.button("Next miss").click();
  await expect(lab.narration).toContainText("a[0][4]");

  await lab.button("False sharing").click();
  await expect(lab.metric("False sharing")).toHaveText(/^[23]\d\d$/);
  await expect(page.getByTestId("steal-cost")).toContainText("Invalidations cause");
});

test("a trace is typed or opened, and a bad line or geometry is named", async ({ page }) => {
  const lab = new CacheLab(page);
  await lab.open();
  await lab.button("A trace").click();
  await lab.trace.fill(" L 10,4\n M 14,4\n <b>oops</b>\n");
  await expect(lab.problem).toContainText("line 3, <b>oops</b>");
  await lab.trace.fill(" L 10,4\n M 14,4\n");
  await expect(lab.metric("Accesses")).toHaveText("3");

  await lab.openTrace("long.trace", " S 7ff000398,8\r\n".repeat(50_000));
  await expect(lab.metric("Accesses")).toHaveText("50,000");
  await lab.slider("Levels").press("ArrowRight");
  await lab.slider("Line size").press("End");
  await expect(lab.problem).toContainText("L2 cannot have a line of 64 bytes");
});

test("the Lab's program reaches the cache lab in one click", async ({ page }) => {
  const lab = new CacheLab(page);
  await page.goto("#/lab/saxpy");
  await lab.button("Caches").click();
  await expect(lab.metric("Accesses")).toHaveText("3,072");
  await expect(lab.table("misses-by-array").getByRole("rowheader")).toHaveCount(2);
});
