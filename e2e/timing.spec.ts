// Measuring on real workers. Nothing here depends on how fast the machine is.

import { TimingPage } from "./pages/timing.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

/** It sleeps, so its times hardly depend on the machine: a long serial part, then a short loop. */
const MOSTLY_SERIAL = `#include <cilk/cilk.h>
#include <stdio.h>
#include <unistd.h>
volatile int sink;
int main(void) {
  for (int i = 0; i < 5000; i++) sink += i;
  usleep(25000);
  cilk_for (int i = 0; i < 4; i++) usleep(500);
  puts("done");
}`;

test("one click times workers and grains, and explains the gap after a guess", async ({
  lab,
  page,
}) => {
  test.skip((await page.evaluate(() => navigator.hardwareConcurrency)) < 2, "It needs two cores.");
  const timing = new TimingPage(page);
  await lab.open("own");
  await lab.setSlowMotion(false);
  await lab.redrawn(() => lab.paste(MOSTLY_SERIAL));
  await timing.run();
  await expect(timing.timings.getByRole("rowheader").first()).toHaveText("Serial");
  await expect(page.getByTestId("prediction")).toContainText(/which is [\d.]+% (over|under)/);

  await expect(timing.limiter).toHaveCount(0);
  await timing.experiments.getByRole("button", { name: /^Bandwidth/ }).click();
  await expect(timing.limiter).toContainText("You predicted bandwidth, but this run says span");
  await expect(page.getByTestId("next-experiment")).toContainText("share of the span");
  expect(await seriousViolations(page)).toEqual([]);

  await timing.show("Prediction");
  await expect(page.getByTestId("device-costs")).toContainText(/Steal[\d.,]+ [nµ]s/);
  await timing.show("Each worker");
  expect(await timing.rows("tallies").count()).toBeGreaterThan(1);
  await timing.show("Samples");
  await expect(timing.rows("samples").filter({ hasText: "Grain 1" }).first()).toBeVisible();
  for (const row of await timing.rows("samples").all())
    await expect(row.locator("i")).toHaveCount(5);

  // A change to the drawing brings the charts back to its size, and the timings stay on offer.
  await expect(lab.button("Timed size")).toHaveAttribute("aria-pressed", "true");
  await lab.choose("Cost of a strand", "One unit");
  await expect(lab.button("Drawn size")).toHaveAttribute("aria-pressed", "true");

  await timing.show("Schedules");
  await timing.time(timing.experiments, "Time each schedule");
  await expect(timing.rows("samples")).toHaveCount(5);
  await expect(timing.caveats.filter({ hasText: "print the same" })).toHaveCount(0);

  await timing.show("Before and after");
  await lab.button("Pin this run").click();
  await lab.redrawn(() => lab.paste(MOSTLY_SERIAL.replace("25000", "1000")));
  await expect(timing.rows("pins")).toHaveCount(1);
  await timing.time(timing.experiments, "Time them side by side");
  await expect(page.getByTestId("ratio").filter({ visible: true })).toContainText(
    /“Now” is [\d.]+× as fast/,
  );

  await lab.open("fib");
  await lab.open("own");
  await timing.show("Before and after");
  await expect(timing.rows("pins")).toHaveCount(1);
});

test("a figure times a pair, and owns up to a hidden tab", async ({ course, page }) => {
  const timing = new TimingPage(page);
  await course.open("model-to-experiment");
  await timing.hideTab();
  await timing.time(course.figure("twins"), "Time it on this device");
  await expect(timing.rows("samples")).toHaveCount(2);
  await expect(page.getByTestId("ratio")).toContainText("as fast");
  await expect(timing.caveats.first()).toContainText("hidden during 10 runs");
});
