// How quickly the cache lab simulates, and what its before-and-after pairs really gain.

import type { Page } from "puppeteer-core";
import { type LabRow, press, printRows, replaceSource, slide } from "./lab.ts";
import { median } from "./statistics.ts";

const SAMPLES = 3;
const LAB = ".cache-lab";
const PAIRS = ["Interchange", "Array merging", "Fusion", "Blocking", "Padding", "False sharing"];
/** 32 KiB, 1 MiB and 8 MiB. The values are the sliders' stops. */
const STOPS = {
  Sets: 6,
  Ways: 5,
  "Line size": 6,
  "L2 sets": 10,
  "L2 ways": 7,
  "L3 sets": 13,
  "L3 ways": 7,
};
const PROGRAMS = {
  "a stencil": `double g[2][1024][1024]; int main(void) { for (int t = 0; t < 8; t++) \
for (int i = 1; i < 1023; i++) for (int j = 1; j < 1023; j++) g[!(t % 2)][i][j] = \
g[t % 2][i - 1][j] + g[t % 2][i + 1][j] + g[t % 2][i][j - 1] + g[t % 2][i][j + 1]; }`,
  "a matrix product, half misses": `double a[256][256], b[256][256], c[256][256]; int main(void) { \
for (int i = 0; i < 256; i++) for (int j = 0; j < 256; j++) { double sum = 0; \
for (int k = 0; k < 256; k++) sum += a[i][k] * b[k][j]; c[i][j] = sum; } }`,
  "random updates of 16 MiB": `int a[1 << 22]; int main(void) { unsigned seed = 1; \
for (int i = 0; i < 10000000; i++) { seed = seed * 1664525 + 1013904223; a[seed >> 10]++; } }`,
};

export async function measureCache(page: Page, site: string, browser: string): Promise<LabRow[]> {
  console.error(`${browser}: the cache lab`);
  const rows: LabRow[] = [];
  const add = async (
    measure: string,
    unit: string,
    count: number,
    take: (turn: number) => Promise<number>,
  ) => {
    const samples = [];
    for (let turn = 0; turn < count; turn++) samples.push(await take(turn));
    rows.push({ measure, browser, unit, median: median(samples), samples });
  };

  await page.goto(`${site}#/labs/cache`);
  await page.waitForSelector(`${LAB}[data-accesses]`);
  for (const pair of PAIRS) {
    await add(`${pair}, before over after`, "×", 1, () => timePair(page, pair));
  }
  for (const [name, stop] of Object.entries(STOPS)) await slide(page, name, stop);
  for (const levels of [1, 3]) {
    const caches = levels === 1 ? "L1" : "L1 to L3";
    await press(page, "Your program");
    await page.waitForSelector(".cm-content[contenteditable=true]");
    await page.waitForSelector(`${LAB}[data-accesses]`);
    await replaceSource(page, "int main(void) { return 0; }");
    await slide(page, "Levels", levels);
    for (const [name, source] of Object.entries(PROGRAMS)) {
      await add(`${caches}, ${name}`, "million accesses/s", SAMPLES, (turn) =>
        rate(page, () => replaceSource(page, `int turn = ${turn}; ${source}`)),
      );
    }
    await press(page, "A trace");
    await add(`${caches}, a trace of 60 MiB`, "million accesses/s", SAMPLES, (turn) =>
      rate(page, () => page.evaluate(openTrace, 10 * levels + turn)),
    );
  }
  await press(page, "Reset");
  printRows(`The cache lab in ${browser}`, rows);
  return rows;
}

/** From the request until the report, so compiling and the first, plain run are included. */
async function rate(page: Page, change: () => Promise<unknown>): Promise<number> {
  await page.waitForSelector(`${LAB}[data-accesses]`);
  await page.$eval(`${LAB} .stepper`, (stepper) =>
    stepper.dispatchEvent(new KeyboardEvent("keydown", { key: "Home", bubbles: true })),
  );
  const timer = await page.evaluateHandle((selector) => {
    const lab = document.querySelector(selector) as HTMLElement;
    let start = Number.NaN;
    const rate = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (lab.dataset.accesses === undefined) {
          start = performance.now();
          return;
        }
        observer.disconnect();
        resolve(Number(lab.dataset.accesses) / 1000 / (performance.now() - start));
      });
      observer.observe(lab, { attributeFilter: ["data-accesses"] });
    });
    return { rate };
  }, LAB);
  await change();
  return timer.evaluate(({ rate }) => rate);
}

function openTrace(turn: number) {
  const line = (_: unknown, at: number) =>
    ` ${"LLSM"[at % 4]} ${(0x4000000 + (at % 3) * 0x800000 + at * 8).toString(16)},8\n`;
  const part = Array.from({ length: 100_000 }, line).join("");
  const files = new DataTransfer();
  files.items.add(new File([`# ${turn}\n`, part.repeat(48)], "long.trace"));
  const picker = document.querySelector("[data-testid=trace-picker]") as HTMLInputElement;
  picker.files = files.files;
  picker.dispatchEvent(new Event("change", { bubbles: true }));
}

async function timePair(page: Page, pair: string): Promise<number> {
  await press(page, pair);
  await page.waitForSelector(`${LAB}[data-accesses]`);
  await page.waitForSelector("[data-testid=ratio]", { hidden: true });
  await press(page, "Time it on this device");
  const verdict = await page.waitForSelector("[data-testid=ratio]", { timeout: 120_000 });
  const text = (await verdict?.evaluate((it) => it.textContent)) ?? "";
  const [, faster, ratio] = /“(\w+)” is ([\d.]+)×/.exec(text) ?? [];
  return faster === "After" ? Number(ratio) : 1 / Number(ratio);
}
