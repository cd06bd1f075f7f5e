// Each mishap ends in a clear message, with the draft intact and the next run working.

import { playRound, WORKERS } from "../../bench/driver/rounds.ts";
import { ALERT, OUTPUT, PROBLEMS, PROGRESS, type Tab } from "../../bench/driver/tab.ts";
import { mainDoing } from "../support/programs.ts";
import { expect, expectRecovery, test } from "./test.ts";

declare global {
  interface Window {
    started: Map<string, Worker[]>;
  }
}

const DECLARATIONS = `#include <assert.h>
#include <cilk/cilk_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
void down(int n) { printf("%d", n % 10); down(n + 1); puts(""); }
void bomb(long n) { cilk_spawn bomb(n + 1); bomb(n + 1); }
pthread_mutex_t locks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
void cross(int first) {
  pthread_mutex_lock(&locks[first]); usleep(500000); pthread_mutex_lock(&locks[!first]);
  pthread_mutex_unlock(&locks[!first]); pthread_mutex_unlock(&locks[first]);
}`;

const CRASHES = {
  "runaway recursion": ["down(0);", /recursion/],
  "a spawn bomb": ["bomb(0);", /recursion/],
  "a wild pointer": ["*(volatile int *)0x70000000 = 1;", /memory|pointer/],
  "division by zero": ["volatile int zero = 0; return 1 / zero;", /zero/],
  "exhausted memory": ["for (;;) assert(malloc(9 << 20));", /256 MiB.*#pragma spanlab memory/],
} as const;

/** The analysis has one worker, so only the real run gets to the statements. */
async function runOnWorkersOnly(tab: Tab, statements: string): Promise<void> {
  const guarded = `puts("begun"); if (__cilkrts_get_nworkers() > 1) { ${statements} }`;
  await tab.paste(mainDoing(guarded, DECLARATIONS));
  await tab.see(OUTPUT, "begun");
  // Slow motion takes its pace from a run on one worker too, and would crawl.
  await tab.frame.$$eval("label", (labels) =>
    labels.find((label) => label.textContent?.trim() === "Slow motion")?.click(),
  );
  await tab.press("Run on workers");
}

/** Behind the page's back, as a browser that is short of memory would. */
function kill(tab: Tab, name: string): Promise<void> {
  return tab.frame.evaluate((name) => {
    for (const worker of window.started.get(name) ?? []) worker.terminate();
  }, name);
}

test.beforeEach(async ({ host, view, tab }) => {
  await view.evaluateOnNewDocument(() => {
    window.started = new Map();
    window.Worker = class extends Worker {
      constructor(address: string | URL, options: WorkerOptions = {}) {
        super(address, options);
        const name = options.name ?? "";
        window.started.set(name, [...(window.started.get(name) ?? []), this]);
      }
    };
  });
  host.isolateByHeaders();
  await view.goto(`${host.url}#/lab/fib`);
  await tab.waitUntilDrawn();
});

for (const [name, [statements, message]] of Object.entries(CRASHES)) {
  test(`${name} is named, in the analysis and on real workers`, async ({ tab }) => {
    await tab.paste(mainDoing(statements, DECLARATIONS));
    await tab.see(PROBLEMS, message);
    await runOnWorkersOnly(tab, statements);
    await tab.see(ALERT, message);
    await expectRecovery(tab, statements);
  });
}

test("endless printing can be stopped, and shows the last of its output", async ({ tab }) => {
  const statements = 'for (long i = 0;; i++) printf("line %ld\\n", i);';
  await tab.paste(mainDoing(statements));
  await tab.see(PROGRESS, "operations");
  await tab.stop();
  await tab.see(PROBLEMS, "was stopped while it ran this line");
  await tab.see(OUTPUT, /line \d+/);
  await expectRecovery(tab, statements);
});

test("endless loops are stopped, by flag and by force, and leave no worker", async ({ tab }) => {
  for (let round = 1; round <= 5; round++) await playRound(tab, round);
  const living = () => tab.frame.evaluate(async () => (await navigator.locks.query()).held?.length);
  // At most four analysis workers, and the runner's coordinator.
  await expect.poll(living).toBeLessThanOrEqual(4 + 1 + WORKERS);
  await expectRecovery(tab, "round 5");
});

test("mutexes that deadlock on real workers are named", async ({ tab }) => {
  await runOnWorkersOnly(tab, "cilk_spawn cross(0); cross(1);");
  await tab.see(ALERT, "workers each wait for a mutex");
  await expectRecovery(tab, "cross(1)");
});

test("a killed analysis worker is reported, and a restart mends it", async ({ tab }) => {
  await kill(tab, "analysis");
  await tab.see(ALERT, "ended the engine");
  await tab.press("Restart the engine");
  await expectRecovery(tab, "fib");
});

test("a killed runner is reported in mid-run", async ({ host, tab }) => {
  await runOnWorkersOnly(tab, "sleep(60);");
  await expect.poll(() => host.requests.join(), { timeout: 40_000 }).toContain("runner-worker.js");
  await kill(tab, "runner");
  await tab.see(ALERT, "ended a worker");
  await expectRecovery(tab, "sleep(60)");
});
