// The longest task of the page's main thread, in each of many interactions.

import type { Browser } from "puppeteer-core";
import { printTable } from "../table.ts";
import { COURSE } from "./course.ts";
import { LAB } from "./lab.ts";
import { TOPICS } from "./topics.ts";
import { CATEGORIES, type Stall, stallsIn } from "./trace.ts";
import { type Tour, Visit } from "./visit.ts";

/** An entry of `stalls` in bench.json. */
export interface StallRow extends Stall {
  tour: string;
}

export const TOURS: Record<string, Tour> = { ...LAB, ...COURSE, ...TOPICS };
const LIMIT_MILLISECONDS = 50;

/** It needs Chromium's tracing. */
export async function measureStalls(browser: Browser, site: string): Promise<StallRow[]> {
  const rows: StallRow[] = [];
  for (const [name, tour] of Object.entries(TOURS)) {
    console.error(`chromium: stalls in ${name}`);
    const trace = await record(browser, site, tour, CATEGORIES);
    rows.push(...stallsIn(trace).map((stall) => ({ tour: name, ...stall })));
  }
  printWorst(rows);
  return rows;
}

/** A tour starts as a first visit does, with nothing stored or compiled. */
export async function record(browser: Browser, site: string, tour: Tour, categories: string[]) {
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: "deny" } });
  try {
    const page = await context.newPage();
    const visit = await Visit.begin(page, site);
    await page.tracing.start({ categories });
    await tour(visit);
    return JSON.parse(new TextDecoder().decode(await page.tracing.stop())).traceEvents;
  } finally {
    await context.close();
  }
}

/** One row for each interaction, from the worst of its steps. */
function printWorst(rows: StallRow[]): void {
  const nameOf = (row: StallRow) => `${row.tour}: ${row.interaction}`;
  const cells = [...new Set(rows.map(nameOf))].map((name) => {
    const steps = rows.filter((row) => nameOf(row) === name);
    const worst = steps.reduce((one, other) => (other.cpu_ms > one.cpu_ms ? other : one));
    const wall = Math.max(...steps.map((step) => step.wall_ms));
    return [name, `${steps.length}`, worst.cpu_ms.toFixed(0), wall.toFixed(0), worst.step];
  });
  const header = ["interaction", "steps", "processor (ms)", "wall (ms)", "worst step"];
  printTable("The longest task of the page in chromium", header, cells);
  const over = rows.filter((row) => row.cpu_ms > LIMIT_MILLISECONDS).length;
  console.log(`\n${over} of ${rows.length} steps have a task of over ${LIMIT_MILLISECONDS} ms.`);
}
