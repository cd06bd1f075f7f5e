// How far the Lab's predicted times are from the measured ones, on the examples.

import type { Page } from "puppeteer-core";
import { open, press } from "./lab.ts";
import { printTable } from "./table.ts";

/** An entry of `prediction` in bench.json. */
export interface PredictionRow {
  example: string;
  browser: string;
  workers: number;
  serial_ms: number;
  measured_ms: number;
  predicted_ms: number;
  /** Predicted over measured, less 1. */
  error: number;
}

/** Main memory limits the last. The prediction is meant for the others. */
const EXAMPLES = [
  "fib",
  "queens",
  "reduce",
  "skewed",
  "amdahl",
  "matmul",
  "quicksort",
  "mergesort",
  "saxpy",
];
const PATIENCE_MILLISECONDS = 40_000;

export async function measurePrediction(
  page: Page,
  site: string,
  browser: string,
): Promise<PredictionRow[]> {
  const rows: PredictionRow[] = [];
  for (const example of EXAMPLES) {
    console.error(`${browser}: the prediction for ${example}`);
    await open(page, site, example);
    await press(page, "Run on workers");
    await waitForPrediction(page, example);
    const [serial, ...parallel] = await readTimings(page);
    for (const [workers = 0, measured_ms = 0, predicted_ms = 0] of parallel) {
      const [serial_ms, error] = [serial?.[1] ?? 0, predicted_ms / measured_ms - 1];
      rows.push({ example, browser, workers, serial_ms, measured_ms, predicted_ms, error });
    }
  }
  const cells = (row: PredictionRow) => [
    row.example,
    String(row.workers),
    ...[row.serial_ms, row.measured_ms, row.predicted_ms].map((time) => time.toFixed(1)),
    `${(100 * row.error).toFixed(1)}%`,
  ];
  const header = ["example", "workers", "serial", "measured", "predicted", "error"];
  printTable(`Predicted times in ${browser}, in ms`, header, rows.map(cells));
  return rows;
}

async function waitForPrediction(page: Page, example: string): Promise<void> {
  try {
    await page.waitForSelector("[data-testid=prediction]", { timeout: PATIENCE_MILLISECONDS });
  } catch {
    const shown = await page.$$eval("[data-testid=progress], .notice, [role=alert]", (all) =>
      all.map((it) => it.textContent),
    );
    throw new Error(`${example} gave no prediction. The page says: ${shown.join(" | ")}`);
  }
}

/** The table as the learner reads it, to three digits. A time's range follows it in its cell. */
function readTimings(page: Page): Promise<number[][]> {
  return page.$$eval("[data-testid=timings] tbody tr", (rows) =>
    rows.map((row) =>
      [...row.children].map((cell) => Number(cell.firstChild?.textContent?.replaceAll(",", ""))),
    ),
  );
}
