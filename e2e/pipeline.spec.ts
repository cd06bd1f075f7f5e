import { PipelinePage } from "./pages/cycle-labs.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("stalls are named, and moving instructions removes them", async ({ page }) => {
  const lab = new PipelinePage(page);
  await lab.open();
  await expect(lab.metric("Stalls")).toHaveText("2");
  await expect(lab.dependences).toContainText("Work 12, span 4");
  await lab.span("RAW").click();
  await expect(lab.narration).toContainText("needs r2 from “load r2, c”");
  expect(await seriousViolations(page)).toEqual([]);

  await lab.moveButton("add r3, r1, r2", "up").click();
  await expect(lab.verdict).toContainText("This order breaks a dependence: a ends as");
  await lab.moveButton("add r3, r1, r2", "down").click();
  await lab.moveButton("load r4, e", "up").click();
  await expect(lab.moveButton("load r4, e", "up")).toBeFocused();
  await page.keyboard.press("Enter");
  await lab.moveButton("load r5, f", "up").click();
  await expect(lab.metric("Stalls")).toHaveText("0");
  await expect(lab.verdict).toContainText("Same values");
});

test("a loop is unrolled and scheduled, and the diagram follows the player", async ({ page }) => {
  const lab = new PipelinePage(page);
  await lab.open();
  await lab.choose("Example", "y = a x + y");
  await lab.slide("Unroll", 4);
  await lab.tick("List scheduler");
  await expect(lab.metric("Cycles")).toHaveText("100");
  await page.getByRole("button", { name: "Step", exact: true }).press("End");
  await expect(lab.narration).toContainText("Stalls: 6 control");
  await expect(lab.grid.getByText("blt r1, 16, loop").last()).toBeInViewport();
});

test("a bad listing is named by its line, and survives a reload", async ({ page }) => {
  const lab = new PipelinePage(page);
  await lab.open();
  await lab.editor.fill("mov r1, 0\nlaod r2, x");
  await expect(lab.verdict).toContainText("Line 2: laod is not an instruction");
  await expect(lab.metric("Cycles")).toHaveText("14");
  await lab.editor.fill("mov r1, 0\nagain: jump again");
  await expect(lab.verdict).toContainText("Line 2: this loop is still going after 1000");
  await page.reload();
  await expect(lab.editor).toContainText("jump again");
  await lab.editor.fill("mov r1, 6\nfmul r1, r1, 7");
  await expect(lab.verdict).toContainText("r1 = 42");
});

test("the accumulators are timed on a real worker", async ({ page }) => {
  const lab = new PipelinePage(page);
  await lab.open();
  await lab.timeAccumulators();
  await expect(lab.ratio).toBeVisible({ timeout: 45_000 });
});
