// Spanlab's runtime against Rayon, in one tab.

import type { Page } from "puppeteer-core";
import type { Timings } from "../../assets/scripts/comparison/messages.ts";
import type { Comparison } from "../../assets/scripts/comparison.ts";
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

/** These are reported beside the ten, and have no part in their mean. */
export const EXTRAS = ["flat_spawns", "reducer_loop", "tiny_jobs"];

declare global {
  interface Window {
    comparison: Comparison;
  }
}

/** An entry of `runtime` or `extras` in bench.json. Times are medians. */
export interface RuntimeRow {
  kernel: string;
  browser: string;
  workers: number;
  spanlab_ms: number;
  rayon_ms: number;
  serial_ms: number;
  checksum: string;
  samples: { spanlab_ms: number[]; rayon_ms: number[]; serial_ms: number[] };
}

export async function measureRuntime(
  page: Page,
  site: string,
  { browser, kernels, samples }: { browser: string; kernels: string[]; samples: number },
): Promise<RuntimeRow[]> {
  if (kernels.length === 0) return [];
  const assets = await openQuietPage(page, site);
  await page.evaluate(async (script) => {
    window.comparison = (await import(script)).openComparison();
  }, `${assets}comparison.js`);
  const pairs: [RuntimeRow, RuntimeRow][] = [];
  for (const kernel of kernels) {
    console.error(`${browser}: ${kernel}`);
    const trial = { kernel, workers: [1, 2], samples };
    const timings = await page.evaluate((trial) => window.comparison.time(trial), trial);
    pairs.push([summarise(kernel, browser, 1, timings), summarise(kernel, browser, 2, timings)]);
  }
  await page.evaluate(() => window.comparison.close());
  print(`Runtime in ${browser}: milliseconds, median of ${samples}`, pairs);
  return pairs.flat();
}

/** Opens a page of the site that does nothing by itself, and gives the address of the assets. */
export async function openQuietPage(page: Page, site: string): Promise<string> {
  await page.goto("about:blank");
  await page.goto(`${site}#/labs/rayon`);
  await page.waitForSelector("[data-testid=races]");
  return site + (await page.$eval("meta[name=spanlab-assets]", (meta) => meta.content));
}

function summarise(kernel: string, browser: string, workers: number, timings: Timings): RuntimeRow {
  const parallel = timings.parallel.find((times) => times.workers === workers);
  const samples = {
    spanlab_ms: parallel?.spanlab ?? [],
    rayon_ms: parallel?.rayon ?? [],
    serial_ms: timings.serial,
  };
  return {
    kernel,
    browser,
    workers,
    spanlab_ms: median(samples.spanlab_ms),
    rayon_ms: median(samples.rayon_ms),
    serial_ms: median(samples.serial_ms),
    checksum: timings.checksum,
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
      time.toFixed(time < 10 ? 2 : 1),
    ),
    ...[one.spanlab_ms / one.serial_ms, one.spanlab_ms / two.spanlab_ms, lead(two)].map((ratio) =>
      ratio.toFixed(2),
    ),
  ]);
  const header = ["kernel", ...times, ...ratios];
  const leads = pairs.filter(([one]) => KERNELS.includes(one.kernel)).map(([, two]) => lead(two));
  if (leads.length > 0) {
    rows.push([
      "geometric mean",
      ...header.slice(2).map(() => ""),
      geometricMean(leads).toFixed(2),
    ]);
  }
  printTable(title, header, rows);
}
