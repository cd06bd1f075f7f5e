import { MachinePage } from "./pages/machine.ts";
import { expect, test } from "./support/test.ts";

const MEMORY = "Memory bandwidth on all cores";

test("one click measures the device, and the profile outlives a reload", async ({ page }) => {
  test.slow();
  const machine = new MachinePage(page);
  await machine.open();
  await expect(machine.origin).toHaveText("model");
  await machine.press("Measure this device");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(machine.origin).toHaveText("measured", { timeout: 80_000 });

  await page.reload();
  await expect(machine.origin).toHaveText("measured");
  for (const name of [MEMORY, "f32 FMA peak on one core", "Memory latency on all cores"]) {
    await expect(machine.figure(name)).toHaveText(/^\d/);
  }
});

test("a profile is edited, exported and imported, and a bad one loses nothing", async ({
  page,
}) => {
  const machine = new MachinePage(page);
  await machine.open();
  await machine.menu.selectOption("Opteron X2");
  await expect(machine.figure(MEMORY)).toHaveText("15");
  await machine.press("Edit");
  await machine.field(MEMORY).fill("-4");
  await machine.press("Save");
  await expect(page.getByRole("alert")).toContainText("Memory bandwidth on all cores must be");
  await machine.field(MEMORY).fill("30");
  await machine.press("Save");
  const file = await machine.export();

  await machine.import(file.replace('"cores": 4', '"cores": 0'));
  await expect(machine.outcome).toContainText("from 1 to 256 cores");
  await expect(machine.figure(MEMORY)).toHaveText("30");
  await machine.import(file.replace("Opteron X2, edited", "<b>Mine</b>"));
  await expect(machine.outcome).toContainText("Imported “<b>Mine</b>”");
});

test("saxpy's point follows P, and a timed run joins it", async ({ page, lab }) => {
  const machine = new MachinePage(page);
  await lab.open("saxpy");
  await lab.tab("Roofline").click();
  await page.getByRole("combobox", { name: "Bytes from" }).selectOption("Ideal traffic");
  await expect(machine.reading).toContainText("0.167 FLOP per byte, bandwidth limits it to 16.7");
  await lab.slider("Workers (P)").fill("1");
  await expect(machine.reading).toContainText("limits it to 4.17");

  await machine.press("Time it");
  await expect(machine.points.last()).toContainText("N = 4000000", { timeout: 60_000 });
  await expect(machine.reading).toContainText("A real run reached");
});

test("the ladder has a point for each rung, and its tile moves them", async ({ page, lab }) => {
  test.slow();
  const machine = new MachinePage(page);
  await lab.open("ladder");
  await lab.tab("Roofline").click();
  await expect(machine.points).toHaveCount(5, { timeout: 60_000 });
  const blocked = machine.points.filter({ hasText: "Blocked" });
  const before = (await blocked.textContent()) ?? "";
  await lab.slider("TILE").fill("8");
  await expect(blocked).not.toHaveText(before, { timeout: 60_000 });
});
