// The Lab says what a figure means wherever it could be misread.

import { ENDLESS, TUTORIAL_FIB } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

test("Amdahl's law starts from the example's own serial fraction", async ({ lab, page }) => {
  await lab.open("amdahl");
  await lab.tab("Amdahl").click();
  await expect(page.getByText(/With 10% serial/)).toBeVisible();
});

test("Play at the end starts again", async ({ lab }) => {
  await lab.open("fib");
  await lab.button("Go to end").click();
  await expect(lab.narration).toContainText("all the work is done");
  await lab.button("Play").click();
  await expect.poll(() => lab.position()).toBeLessThan(10);
});

test("timed runs follow a loop policy, and the replay says that it does not", async ({
  lab,
  page,
}) => {
  await lab.open("skewed");
  await lab.choose("Policy", "Static blocks");
  await expect(page.getByRole("group", { name: "Speedup" }).first()).toContainText("static blocks");
  await lab.button("Run on workers").click();
  await expect(page.getByTestId("timings")).toContainText("static blocks", { timeout: 60_000 });
  await lab.button("Stop").click();
  await expect(page.getByTestId("caveat")).toContainText("This replay steals");
});

test("a pasted fib is told why its speedup is low", async ({ lab, page }) => {
  await lab.open("own");
  await lab.paste(TUTORIAL_FIB);
  await expect(page.getByTestId("caveat")).toContainText("Each spawn costs 20");
  await lab.choose("Cost of a strand", "One unit");
  await expect(lab.suggestion).toBeVisible();
});

test("an endless loop is suspected, and Stop names its line", async ({ lab }) => {
  await lab.open("own");
  await lab.paste(ENDLESS);
  await expect(lab.progress).toContainText("endless loop", { timeout: 15_000 });
  await lab.button("Stop").click();
  await expect(lab.problems).toContainText("Line 5");
});
