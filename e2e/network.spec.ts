import { NetworkPage } from "./pages/network.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("messages queue on a bus and not on a hypercube, step by step", async ({ page }) => {
  const lab = new NetworkPage(page);
  await lab.open();
  await expect(lab.topologies).toHaveCount(6);
  await lab.choose("Pattern", "Swap halves");
  await lab.choose("Network", "Hypercube");
  await expect(lab.metric("Time")).toHaveText("30 µs");
  await expect(lab.metric("Diameter")).toHaveText("4");

  await lab.choose("Network", "Bus");
  await expect(lab.metric("Time")).toHaveText("330 µs");
  await lab.press("Step");
  await expect(lab.narration).toContainText("is blocked, because the bus is in use");
  await lab.press("Step back");
  await expect(lab.narration).toContainText("starts up");
  expect(await seriousViolations(page)).toEqual([]);
});

test("the speedup curve shows where more processors lose", async ({ page }) => {
  const lab = new NetworkPage(page);
  await lab.open();
  await lab.choose("Experiment", "Matrix multiply");
  await expect(lab.reading).toContainText("on 5 processors. More lose");
  await lab.choose("Memory", "Shared: B too big to cache");
  await expect(lab.reading).toContainText("The best speedup is 1×");
});
