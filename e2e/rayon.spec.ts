// The race against Rayon. Its times depend on the machine, so only its workings are tested.

import { RayonPage } from "./pages/rayon.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a race fetches Rayon, fills the table, and leaves no worker when stopped", async ({
  page,
}) => {
  test.slow();
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  const hasFetchedRayon = () => fetched.some((url) => url.includes("rayon_kernels"));
  const lab = new RayonPage(page);
  await lab.open();
  await lab.button("Quicksort").click();
  await expect(lab.source("Cilk C, on Spanlab")).toContainText("partition(");
  await expect(lab.source("Rust, on Rayon")).toContainText("rayon::join");
  expect(hasFetchedRayon()).toBe(false);

  const workersBefore = page.workers().length;
  await lab.slide("Runs of each", 1);
  await lab.button("Fibonacci").click();
  await lab.button("Race on this device").click();
  await expect(lab.lead("fib")).toHaveText(/\d×/, { timeout: 60_000 });
  await lab.button("Stop").click();
  expect(hasFetchedRayon()).toBe(true);
  await expect(lab.verdict).toContainText(/Stopped after \d of 10 kernels/);
  await expect(lab.samples.getByRole("rowheader")).toHaveText(["Serial", "Spanlab", "Rayon"]);
  await expect.poll(() => page.workers().length, { timeout: 15_000 }).toBe(workersBefore);
  expect(await seriousViolations(page)).toEqual([]);
});

test("without isolation it says why it cannot race, and shows the sources", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(self, "crossOriginIsolated", { value: false }),
  );
  const lab = new RayonPage(page);
  await lab.open();
  await expect(page.getByText("The race needs threads")).toBeVisible();
  await expect(lab.button("Race on this device")).toBeDisabled();
  await expect(lab.source("Cilk C, on Spanlab")).toContainText("cilk_spawn");
});
