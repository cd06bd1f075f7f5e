// The page outlives whatever happens to its workers, with or without cross-origin isolation.

import { ENDLESS, mainDoing, printing } from "./support/programs.ts";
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

const CRASHES = {
  "runaway recursion": [
    mainDoing("down(0);", 'void down(int n) { printf("%d", n % 10); down(n + 1); puts(""); }'),
    /stack|recursion/,
  ],
  "a wild pointer": [mainDoing("*(volatile int *)0x70000000 = 1;"), /memory|pointer/],
  "division by zero": [mainDoing("volatile int zero = 0;\n  return 1 / zero;"), /zero/],
} as const;

for (const [name, [source, message]] of Object.entries(CRASHES)) {
  test(`${name} gets a message, and the next run works`, async ({ lab }) => {
    await lab.open("fib");
    await lab.paste(source);
    await expect(lab.problems).toContainText(message);
    await lab.paste(printing("mended"));
    await expect(lab.output).toHaveText("mended");
    await lab.recordOnWorkers();
    await expect(lab.output).toHaveText("mended");
  });
}

for (const file of ["analysis-worker.js", "runtime_wasm_bg.wasm"]) {
  test(`a failed download of ${file} is explained, and a restart mends it`, async ({
    lab,
    page,
  }) => {
    await page.context().route(`**/${file}`, (route) => route.abort());
    await page.goto("./#/lab/fib");
    await expect(lab.alert).toContainText(/engine could not be/);
    await page.context().unrouteAll();
    await lab.button("Restart the engine").click();
    await lab.waitUntilDrawn();
  });
}
