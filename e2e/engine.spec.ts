// The page outlives whatever happens to its workers, with or without cross-origin isolation.

import { ENDLESS, printing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

for (const isIsolated of [true, false]) {
  test.describe(isIsolated ? "isolated" : "on a plain host, in a sub-folder", () => {
    test.beforeEach(async ({ lab, page, plainSite }) => {
      await lab.open("fib", isIsolated ? "./" : plainSite);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated);
    });

    test("an edit replaces the analysis of an endless loop", async ({ lab }) => {
      await lab.paste(ENDLESS);
      await expect(lab.progress).toContainText("operations");
      await lab.paste(printing("mended"));
      await expect(lab.output).toHaveText("mended");
      await expect(lab.progress).toBeHidden();
    });

    test("Stop ends the analysis of an endless loop", async ({ lab }) => {
      await lab.paste(ENDLESS);
      await lab.button("Stop").click();
      await expect(lab.progress).toBeHidden();
      await lab.paste(printing("mended"));
      await expect(lab.output).toHaveText("mended");
    });

    test("a sweep reaches its chart, and a real run works", async ({ lab }) => {
      await expect.poll(() => lab.chartColours()).toBeGreaterThan(20);
      await lab.recordOnWorkers();
      await expect(lab.output).toHaveText("fib(5) = 5");
    });
  });
}
