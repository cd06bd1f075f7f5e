// How quickly the tab compiles, counts work and span, and checks for races.

import type { Page } from "puppeteer-core";
import type { Programs } from "../../assets/scripts/programs.ts";
import { type LabRow, open, printRows, replaceSource } from "./lab.ts";
import { median } from "./statistics.ts";

const SAMPLES = 5;
const COMPILE_SAMPLES = 15;
/** The first compilations run in the browser's slower tier, and are left out. */
const COMPILE_WARM_UP = 5;
const WORK = "[data-testid=work]";
const VERDICT = ".race-check";

export async function measureTools(page: Page, site: string, browser: string): Promise<LabRow[]> {
  console.error(`${browser}: the tools`);
  const rows: LabRow[] = [];
  const add = (measure: string, unit: string, samples: number[]) =>
    rows.push({ measure, browser, unit, median: median(samples), samples });

  await open(page, site, "own");
  add("compile 1,000 lines to WebAssembly", "ms", await timeCompiling(page));
  add("edit to work and span, fib(35)", "ms", await repeat(page, timeFib));
  add("race checking, a stencil", "million accesses/s", await repeat(page, rateOfChecking));
  printRows(`The tools in ${browser}`, rows);
  return rows;
}

/** Each sample starts from an idle Lab, and has a program that nothing has cached. */
async function repeat(page: Page, measure: (page: Page, turn: number) => Promise<number>) {
  const samples = [];
  for (let turn = 0; turn < SAMPLES; turn++) {
    await replaceSource(page, "int main(void) { return 0; }");
    await page.waitForSelector(`${VERDICT}[data-accesses="0"]`);
    samples.push(await measure(page, turn));
  }
  return samples;
}

function timeCompiling(page: Page): Promise<number[]> {
  const time = async (source: string, count: number) => {
    const assets = document.querySelector<HTMLMetaElement>("meta[name=spanlab-assets]")?.content;
    const script = await import(new URL(`${assets}programs.js`, document.baseURI).href);
    const programs: Programs = await script.Programs.load();
    return Array.from({ length: count }, () => {
      const start = performance.now();
      programs.build(source, "parallel");
      return performance.now() - start;
    });
  };
  const samples = page.evaluate(time, thousandLines(), COMPILE_WARM_UP + COMPILE_SAMPLES);
  return samples.then((all) => all.slice(COMPILE_WARM_UP));
}

/** `main` calls every function, so that the linker drops none. */
function thousandLines(): string {
  const numbers = Array.from({ length: 71 }, (_, number) => number);
  const functions = numbers.map(
    (number) => `long sum${number}(long *a, int from, int to) {
  if (to - from < ${number + 2}) {
    long total = 0;
    for (int i = from; i < to; i++)
      total += a[i] % 2 ? a[i] * ${number} : a[i] / 3;
    return total;
  }
  int middle = from + (to - from) / 2;
  long left = cilk_spawn sum${number}(a, from, middle);
  long right = sum${number}(a, middle, to);
  cilk_sync;
  return left + right;
}`,
  );
  const calls = numbers.map((number) => `  printf("%ld\\n", sum${number}(a, 0, 100));`);
  const opening = ["#include <cilk/cilk.h>", "#include <stdio.h>", "long a[100];"];
  return [...opening, ...functions, "int main(void) {", ...calls, "  return 0;", "}"].join("\n");
}

async function timeFib(page: Page, turn: number): Promise<number> {
  const timer = await page.evaluateHandle((selector) => {
    let start = Number.NaN;
    const begin = () => {
      start = performance.now();
    };
    addEventListener("input", begin, { capture: true, once: true });
    const elapsed = new Promise<number>((resolve) => {
      const poll = () =>
        Number(document.querySelector(selector)?.textContent) > 1e6
          ? resolve(performance.now() - start)
          : setTimeout(poll, 5);
      poll();
    });
    return { elapsed };
  }, WORK);
  await replaceSource(
    page,
    `int turn = ${turn}; long fib(int n) { if (n < 2) return n; long x = cilk_spawn fib(n - 1); \
long y = fib(n - 2); cilk_sync; return x + y; } int main(void) { return fib(35) != 9227465; }`,
  );
  return timer.evaluate(({ elapsed }) => elapsed);
}

/** From the request until the verdict, so compiling is included. Every access is in a parallel loop. */
async function rateOfChecking(page: Page, turn: number): Promise<number> {
  const timer = await page.$(VERDICT).then((verdict) =>
    verdict?.evaluateHandle((verdict) => {
      let start = Number.NaN;
      const rate = new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          const accesses = Number(verdict.getAttribute("data-accesses"));
          if (verdict.ariaBusy === "true" && Number.isNaN(start)) start = performance.now();
          if (accesses === 0) return;
          observer.disconnect();
          resolve(accesses / 1000 / (performance.now() - start));
        });
        observer.observe(verdict, { attributes: true });
      });
      return { rate };
    }),
  );
  await replaceSource(
    page,
    `int turn = ${turn}; double grid[2][256][256]; int main(void) { for (int t = 0; t < 64; t++) \
cilk_for (int i = 1; i < 255; i++) for (int j = 1; j < 255; j++) grid[!(t % 2)][i][j] = \
grid[t % 2][i - 1][j] + grid[t % 2][i + 1][j] + grid[t % 2][i][j - 1] + grid[t % 2][i][j + 1]; }`,
  );
  return (await timer?.evaluate(({ rate }) => rate)) ?? Number.NaN;
}
