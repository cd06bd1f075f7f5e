import { MappingPage } from "./pages/mapping.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

const REAL_RUN = { timeout: 60_000 };

test("flapping comes back without hysteresis, and each task says why", async ({ page }) => {
  const mapping = new MappingPage(page);
  await mapping.open();
  await mapping.press("Make it flap");
  await expect(mapping.mechanism("Hysteresis")).not.toBeChecked();
  const flapping = await mapping.switches();
  expect(flapping).toBeGreaterThan(40);
  await mapping.mechanism("Hysteresis").check();
  await expect.poll(() => mapping.switches()).toBeLessThanOrEqual(flapping / 10);
  await expect(mapping.narration).toContainText(/saxpy of [\d,]+ items stays on/);
});

test("descriptions are edited, refused with their line, and derived", async ({ page }) => {
  const mapping = new MappingPage(page);
  await mapping.open();
  const unit = "unit <b>\ncompute 9 Top/s\nbandwidth 9 TB/s\npower";
  await mapping.rewrite("Described units", `${unit} lots`);
  await expect(mapping.description("Described units")).toContainText("Line 4: power takes a value");
  await mapping.rewrite("Described units", `${unit} 1 W`);
  await expect(mapping.chosen).toContainText("<b>");

  await mapping.describe("matmul");
  await expect(mapping.description("Task descriptions")).toContainText(/task matmul.*stride 16/s);
});

test("the experiment runs on three real units", async ({ page }) => {
  test.slow();
  const mapping = new MappingPage(page);
  await mapping.open();
  await mapping.runBriefly();
  const strategies = [/scalar/, /simd/, /workers/, /Fixed split/, /Adaptive/, /Best/];
  await expect(mapping.measured).toHaveText(strategies, REAL_RUN);
  await expect(mapping.missingWorkers).toHaveCount(0);
  expect(await seriousViolations(page)).toEqual([]);
});

test("without isolation it runs on two, and says what is missing", async ({ page, plainSite }) => {
  test.slow();
  const mapping = new MappingPage(page);
  await mapping.open(plainSite);
  await mapping.runBriefly();
  await expect(mapping.measured).toHaveText([/scalar/, /simd/, /Adaptive/, /Best/], REAL_RUN);
  await expect(mapping.missingWorkers).toContainText("not cross-origin isolated");
});
