// The processor time that a browser uses while the runtime's workers have nothing to do.

import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import { type LabRow, printRows } from "./lab.ts";
import { rootOf, ticksByProcess } from "./processes.ts";
import { openQuietPage } from "./runtime.ts";
import { median } from "./statistics.ts";

const SETTLE_MILLISECONDS = 3000;
const SAMPLE_MILLISECONDS = 1000;
const SAMPLES = 5;
/** Linux counts a process's time in hundredths of a second. */
const TICK_MILLISECONDS = 10;

const PROGRAM = `
  long fib(int n) { if (n < 2) return n; long a = cilk_spawn fib(n - 1), b = fib(n - 2); cilk_sync; return a + b; }
  int main(void) { return fib(30) != 832040; }`;

/** The page before any run is the baseline. A worker that spun would add 1000 ms a second. */
export async function measureIdle(page: Page, site: string, browser: string): Promise<LabRow[]> {
  const root = rootOf(page.browser());
  if (root === undefined) {
    console.error("Processor time is read from /proc, so idle use is left out here.");
    return [];
  }
  console.error(`${browser}: idle`);
  const watch = async (measure: string): Promise<LabRow> => {
    await sleep(SETTLE_MILLISECONDS);
    const samples = [];
    while (samples.length < SAMPLES) samples.push(await usedInOneSample(root));
    return { measure, browser, unit: "ms a second", median: median(samples), samples };
  };

  const assets = await openQuietPage(page, site);
  const before = await watch("processor time before any run");
  await page.evaluate(
    async (script, source) => {
      window.programs = await (await import(script)).Programs.load();
      const image = window.programs.build(source, "parallel");
      const { ending } = await window.programs.run(image, { workers: 8 });
      if (ending !== "exit 0") throw new Error(ending);
    },
    `${assets}programs.js`,
    PROGRAM,
  );
  const rows = [before, await watch("processor time after a run on 8 workers")];
  printRows(`Idle in ${browser}`, rows);
  return rows;
}

async function usedInOneSample(root: number): Promise<number> {
  const before = ticksByProcess(root);
  await sleep(SAMPLE_MILLISECONDS);
  const used = [...ticksByProcess(root)].map(([id, ticks]) => ticks - (before.get(id) ?? 0));
  return TICK_MILLISECONDS * used.reduce((sum, ticks) => sum + ticks, 0);
}
