// Spanlab's runtime against Rayon, in one tab.

import type { Page } from "puppeteer-core";
import type { Timings } from "../tab/main.ts";
import { geometricMean, median } from "./statistics.ts";
import { printTable } from "./table.ts";

export const KERNELS = [
  "fib",
  "nqueens",
  "tree_sum",
  "tree_search",
  "fine_loop",
  "quicksort",
  "merge_sort",
  "matmul",
  "heat",
  "skewed_loop",
];

/** An entry of `runtime` in bench.json. Times are medians. */
export interface RuntimeRow {
  kernel: string;
  browser: string;
  workers: number;
  spanlab_ms: number;
  rayon_ms: number;
  serial_ms: number;
  samples: { spanlab_ms: number[]; rayon_ms: number[]; serial_ms: number[] };
}

export async function measureRuntime(
  page: Page,
  site: string,
  { browser, kernels, samples }: { browser: string; kernels: string[]; samples: number },
): Promise<RuntimeRow[]> {
  await page.goto(`${site}bench/`);
  await page.waitForFunction(() => "timeKernel" in window);
  const pairs: [RuntimeRow, RuntimeRow][] = [];
  for (const kernel of kernels) {
    console.error(`${browser}: ${kernel}`);
    const timings = await page.evaluate(
      (kernel, samples) => window.timeKernel(kernel, samples),
      kernel,
      samples,
    );
    pairs.push([summarise(kernel, browser, 1, timings), summarise(kernel, browser, 2, timings)]);
  }
  print(`Runtime in ${browser}: milliseconds, median of ${samples}`, pairs);
  return pairs.flat();
}

function summarise(kernel: string, browser: string, workers: 1 | 2, timings: Timings): RuntimeRow {
  const samples = {
    spanlab_ms: timings[`spanlab${workers}`],
    rayon_ms: timings[`rayon${workers}`],
    serial_ms: timings.serial,
  };
  return {
    kernel,
    browser,
    workers,
    spanlab_ms: median(samples.spanlab_ms),
    rayon_ms: median(samples.rayon_ms),
    serial_ms: median(samples.serial_ms),
    samples,
  };
}

function print(title: string, pairs: [RuntimeRow, RuntimeRow][]): void {
  const times = ["serial", "Spanlab 1", "Spanlab 2", "Rayon 1", "Rayon 2"];
  const ratios = ["1 / serial", "1 / 2", "Rayon 2 / Spanlab 2"];
  const lead = (row: RuntimeRow) => row.rayon_ms / row.spanlab_ms;
  const rows = pairs.map(([one, two]) => [
    one.kernel,
    ...[one.serial_ms, one.spanlab_ms, two.spanlab_ms, one.rayon_ms, two.rayon_ms].map((time) =>
      time.toFixed(1),
    ),
    ...[one.spanlab_ms / one.serial_ms, one.spanlab_ms / two.spanlab_ms, lead(two)].map((ratio) =>
      ratio.toFixed(2),
    ),
  ]);
  const header = ["kernel", ...times, ...ratios];
  const mean = geometricMean(pairs.map(([, two]) => lead(two))).toFixed(2);
  rows.push(["geometric mean", ...header.slice(2).map(() => ""), mean]);
  printTable(title, header, rows);
}
