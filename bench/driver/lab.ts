// How quickly the real Lab answers an edit or a slider, and how smoothly it plays.

import type { Page } from "puppeteer-core";
import { median, quantile } from "./statistics.ts";
import type { View } from "./tab.ts";
import { printTable } from "./table.ts";

/** An entry of `lab` in bench.json. */
export interface LabRow {
  measure: string;
  browser: string;
  unit: string;
  median: number;
  samples: number[];
}

const GRAPH = "[data-testid=graph][data-picture]";
const SAMPLES = 25;
const RESCUES = 7;
/** The first changes run in the browser's slower tier, and are left out. */
const WARM_UP = 5;
/** fib(14) has 2,437 strands, and fib(13) has 1,505. */
const LARGE_FIB = 14;
/** About the pace of typing. */
const PAUSE_MILLISECONDS = 150;

export async function measureLab(page: Page, site: string, browser: string): Promise<LabRow[]> {
  console.error(`${browser}: the Lab`);
  const rows: LabRow[] = [];
  const add = (measure: string, unit: string, samples: number[]) =>
    rows.push({ measure, browser, unit, median: median(samples), samples });

  await open(page, site, "mergesort");
  add("edit to picture, merge sort", "ms", await timeEdits(page));
  add("edit to picture, during an endless analysis", "ms", await timeRescues(page));

  await open(page, site, "fib");
  await timeChange(page, () => slide(page, "N", LARGE_FIB));
  const moveWorkers = (turn: number) => slide(page, "Workers (P)", 5 + turn);
  add("slider P to picture, 2,437 strands", "ms", await timeChanges(page, moveWorkers));
  const moveSize = (turn: number) => slide(page, "N", LARGE_FIB - 1 + (turn % 2));
  add("slider N to picture, 1,505 and 2,437 strands", "ms", await timeChanges(page, moveSize));

  await timeChange(page, () => slide(page, "Workers (P)", 8));
  add("playback, 2,437 strands on 8 workers", "frames/s", await countFrames(page));

  printRows(`The Lab in ${browser}`, rows);
  return rows;
}

export function printRows(title: string, rows: LabRow[]): void {
  const cells = ({ measure, unit, median, samples }: LabRow) => [
    `${measure} (${unit})`,
    ...[median, quantile(samples, 0.1), quantile(samples, 0.9)].map((value) => value.toFixed(1)),
  ];
  printTable(title, ["measure", "median", "10%", "90%"], rows.map(cells));
}

export async function open(page: Page, site: string, example: string): Promise<void> {
  // An earlier part may have left a draft in place of the example. A script has the site's origin.
  await page.goto(`${site}service-worker.js`);
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${site}#/lab/${example}`);
  await page.waitForSelector(GRAPH);
  await page.waitForSelector(".cm-content");
  await pause(1500);
  await press(page, "Pause");
}

/** Each edit adds a global variable, so that no compiled program can be reused. */
async function timeEdits(page: Page): Promise<number[]> {
  await page.focus(".cm-content");
  return timeChanges(page, (turn) => insert(page, `int added_${turn} = 1; `));
}

async function timeRescues(page: Page): Promise<number[]> {
  const replaceProgram = (body: string) => replaceSource(page, `int main(void) { ${body} }`);
  const samples = [];
  for (let turn = 0; turn < RESCUES; turn++) {
    await replaceProgram("for (;;);");
    await page.waitForSelector("[data-testid=progress]");
    samples.push(await timeChange(page, () => replaceProgram(`return ${turn};`)));
  }
  return samples;
}

async function timeChanges(page: Page, change: (turn: number) => Promise<void>) {
  const samples = [];
  for (let turn = 0; turn < WARM_UP + SAMPLES; turn++) {
    samples.push(await timeChange(page, () => change(turn)));
    await pause(PAUSE_MILLISECONDS);
  }
  return samples.slice(-SAMPLES);
}

/** From the input event until the browser has laid out and painted the frame with the new picture. */
async function timeChange(page: Page, change: () => Promise<void>): Promise<number> {
  const timer = await page.evaluateHandle((selector) => {
    let start: number | undefined;
    const begin = () => {
      start = performance.now();
    };
    addEventListener("input", begin, { capture: true, once: true });
    const elapsed = new Promise<number>((resolve, reject) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        // A message posted in an animation frame arrives once that frame has been rendered.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - (start ?? Number.NaN));
        requestAnimationFrame(() => port2.postMessage(null));
      });
      observer.observe(document.querySelector(selector) as Node, {
        attributeFilter: ["data-picture"],
      });
      setTimeout(() => reject(new Error("the picture did not change")), 10_000);
    });
    return { elapsed };
  }, GRAPH);
  await change();
  return timer.evaluate(({ elapsed }) => elapsed);
}

/** For each of five seconds, how many animation frames showed a new step. */
async function countFrames(page: Page): Promise<number[]> {
  await press(page, "Go to start");
  // At the usual speed there are too few steps for every frame to have a new one.
  await page.focus("select[aria-label=Speed]");
  await page.keyboard.press("ArrowDown");
  await press(page, "Play");
  await pause(1000);
  return page.$eval("[data-position]", async (player) => {
    const rates = [];
    while (rates.length < 5) {
      const start = await new Promise(requestAnimationFrame);
      let [now, shown, frames] = [start, player.getAttribute("data-position"), 0];
      while (now - start < 1000) {
        now = await new Promise(requestAnimationFrame);
        if (player.getAttribute("data-position") !== shown) frames++;
        shown = player.getAttribute("data-position");
      }
      rates.push((1000 * frames) / (now - start));
    }
    return rates;
  });
}

export async function replaceSource(page: Page, source: string): Promise<void> {
  await page.focus(".cm-content");
  await page.$eval(".cm-content", (editor) => getSelection()?.selectAllChildren(editor));
  await pause(PAUSE_MILLISECONDS);
  await insert(page, source);
}

/** One edit, however long the text. Puppeteer can only type it into Firefox key by key. */
async function insert(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => document.execCommand("insertText", false, text), text);
}

export function slide(page: View, name: string, value: number): Promise<void> {
  const move = (slider: HTMLInputElement, value: number) => {
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return page.$eval(`input[aria-label="${name}"]`, move, value);
}

/** Presses the button if it is there. */
export function press(page: View, name: string): Promise<void> {
  const click = (buttons: HTMLButtonElement[], name: string) =>
    buttons.find((button) => button.textContent?.trim() === name)?.click();
  return page.$$eval("button", click, name);
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
