// The mapping lab's experiment on the real units, as the lab opens, with more rounds.

import type { Page } from "puppeteer-core";
import { slide } from "./lab.ts";
import { median } from "./statistics.ts";
import { printTable } from "./table.ts";

/** An entry of `mapping` in bench.json. */
export interface MappingRow {
  strategy: string;
  browser: string;
  /** The sum over the stream's steps of each one's median. */
  ms: number;
  /** For a fixed strategy, in how many steps it was the quickest of them. */
  best_in: number | null;
  /** Whole rounds, in milliseconds. Hindsight has none. */
  samples: number[];
}

const TABLE = "[data-testid=measured-strategies]";
const MOST_ROUNDS = 15;

export async function measureMapping(
  page: Page,
  site: string,
  { browser, samples }: { browser: string; samples: number },
): Promise<MappingRow[]> {
  console.error(`${browser}: mapping`);
  await page.goto("about:blank");
  await page.goto(`${site}#/labs/mapping`);
  const run = await page.waitForSelector("button::-p-text(Run on this device)");
  await slide(page, "Real rounds", Math.min(samples, MOST_ROUNDS));
  await run?.click();
  await page.waitForSelector(TABLE, { timeout: 500_000 });

  const { strategies, rounds, deciding, switches } = await page.$eval(TABLE, readTable);
  const rows = strategies.map(({ strategy, seconds, wins }, index) => ({
    strategy,
    browser,
    ms: 1000 * seconds,
    best_in: wins === "" ? null : Number(wins),
    samples: (rounds[index] ?? []).map((round) => 1000 * round),
  }));
  report(browser, rows);
  console.log(`Deciding took ${(1000 * deciding).toFixed(2)} ms, with ${switches} switches.`);
  return rows;
}

function readTable(table: Element) {
  const strategies = [...table.querySelectorAll<HTMLElement>("tbody tr")].map((row) => ({
    strategy: row.firstElementChild?.textContent ?? "",
    seconds: Number(row.dataset.seconds),
    wins: row.lastElementChild?.textContent?.trim() ?? "",
  }));
  const rounds: number[][] = JSON.parse(
    document.querySelector<HTMLElement>("[data-rounds]")?.dataset.rounds ?? "[]",
  );
  const { deciding, switches } = (table as HTMLElement).dataset;
  return { strategies, rounds, deciding: Number(deciding), switches };
}

/** The rows end with the adaptive strategy, and then hindsight. */
function report(browser: string, rows: MappingRow[]): void {
  const [adaptive = Number.NaN, hindsight = Number.NaN] = rows.slice(-2).map((row) => row.ms);
  const cells = ({ strategy, ms, best_in, samples }: MappingRow) => [
    strategy,
    ms.toFixed(1),
    samples.length > 0 ? median(samples).toFixed(1) : "",
    (ms / adaptive).toFixed(2),
    `${best_in ?? ""}`,
  ];
  const header = [
    "strategy",
    "steps' medians (ms)",
    "median round (ms)",
    "over adaptive",
    "best in",
  ];
  printTable(`Mapping in ${browser}`, header, rows.map(cells));

  const bestFixed = Math.min(...rows.slice(0, -2).map((row) => row.ms));
  console.log(`\nAdaptive over the best fixed strategy: ${(adaptive / bestFixed).toFixed(3)}.`);
  console.log(`Adaptive over the best choice for each step: ${(adaptive / hindsight).toFixed(3)}.`);
}
