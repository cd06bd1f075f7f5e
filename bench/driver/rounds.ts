// What the endurance test does over and over.

import { setTimeout as sleep } from "node:timers/promises";
import { slide } from "./lab.ts";
import { OUTPUT, PROBLEMS, PROGRESS, type Tab, until } from "./tab.ts";

export const WORKERS = 3;
/** Time for the workers to get into the program, and for the watchdog to end them. */
const MOMENT_MILLISECONDS = 120;

/** On real workers these never end. The analysis runs on one worker, and skips them. */
const POLLING_LOOP = "while (__cilkrts_get_nworkers() > 1) usleep(1000);";
const DEAF_LOOP = "if (__cilkrts_get_nworkers() > 1) for (long i = 0; i < 1L << 60; i++) sink = i;";

/** Each page, and what shows that it has come. */
const TOUR = [
  ["learn", "main a[href*=work-stealing]"],
  ["learn/work-stealing", ".chapter .live-figure"],
  ["labs/cache", "[data-topic=cache] canvas"],
  ["labs/graphs", "[data-topic=graphs] [data-picture]"],
  ["labs/pipeline", "[data-topic=pipeline] *"],
  ["labs/network", "[data-topic=network] *"],
  ["machine", "main table"],
  ["lab/mergesort", ".lab [data-picture]"],
] as const;

/**
 * Edits, moves two sliders, runs and stops. Of five rounds one records a whole run, one ignores the
 * flag, and one begins with an endless analysis. Answers whether the watchdog had to end the run.
 */
export async function playRound(tab: Tab, round: number): Promise<boolean> {
  const kind = round % 5;
  if (kind === 1) {
    await tab.paste(program(round, "for (;;);"));
    await tab.see(PROGRESS);
    await tab.stop();
    await tab.see(PROBLEMS, "was stopped");
  }
  await tab.paste(program(round, kind === 0 ? "" : kind === 3 ? DEAF_LOOP : POLLING_LOOP));
  await tab.see(OUTPUT, `round ${round}:`);
  await tab.redrawn(() => slide(tab.frame, "Workers (P)", 5 + (round % 60)));
  await tab.redrawn(() => slide(tab.frame, "N", 2 + (round % 3)));
  await tab.redrawn(() => slide(tab.frame, "Workers (P)", WORKERS));
  if (kind === 0) return tab.recordOnWorkers().then(() => false);

  await tab.press("Run on workers");
  await tab.see(PROGRESS, "Recording");
  // The coordinator, and those that it leads.
  await until(
    "the workers",
    () => runnerWorkers(tab),
    (count) => count > WORKERS,
  );
  await sleep(MOMENT_MILLISECONDS);
  await tab.stop();
  await sleep(MOMENT_MILLISECONDS);
  return (await runnerWorkers(tab)) <= WORKERS;
}

/** Through the course, the labs and the Machine page, and back to the Lab. */
export async function tour(tab: Tab): Promise<void> {
  for (const [route, sign] of TOUR) {
    await tab.visit(route);
    await tab.see(sign);
    await tab.scrollThrough();
  }
}

/** No two rounds have the same, so that no cache can answer. */
function program(round: number, ending: string): string {
  return `#include <cilk/cilk_api.h>
#include <stdio.h>
#include <unistd.h>
#define N ${5 + (round % 2)} // slider 1..9
volatile long sink;
long fib(int n) { if (n < 2) return n; long x = cilk_spawn fib(n - 1), y = fib(n - 2); cilk_sync; return x + y; }
int main(void) { ${ending} printf("round ${round}: %ld", fib(N)); }`;
}

/** Each holds a lock while it lives: see `assets/scripts/shared/life.ts`. */
function runnerWorkers(tab: Tab): Promise<number> {
  return tab.frame.evaluate(async () => {
    const { held = [] } = await navigator.locks.query();
    return held.filter(({ name }) => /^spanlab (runner|worker \d+) /.test(name ?? "")).length;
  });
}
