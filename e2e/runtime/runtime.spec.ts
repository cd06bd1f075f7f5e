import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import type { RunResult } from "../../assets/scripts/programs.ts";
import { RuntimePage } from "../pages/runtime.ts";
import { atLargeSize, EXAMPLES, serialElision } from "../support/examples.ts";
import { randomProgram } from "./random-program.ts";

const HARD_PROGRAMS = new URL("../../crates/host/tests/programs/stealing/", import.meta.url);
const RANDOM_PROGRAMS = Number(process.env.SPANLAB_RANDOM_PROGRAMS ?? 150);
const BATCH = 50;
const HEALTHY = `#include <stdio.h>
int main(void) { int a[4]; cilk_for (int i = 0; i < 4; i++) a[i] = i; printf("%d", a[3]); }`;

let runtime: RuntimePage;
test.beforeEach(async ({ page }) => {
  runtime = await RuntimePage.open(page);
});

/** Returns the steals. The native tests hold the serial flavour to gcc. */
async function expectSerialResult(source: string, workers: number[], label: string) {
  const [serial] = await runtime.run(source, "serial", [1]);
  expect(serial?.ending, label).toBe("exit 0");
  let steals = 0;
  for (const flavour of ["parallel", "traced"] as const) {
    for (const { output, ending, ...run } of await runtime.run(source, flavour, workers, 1)) {
      expect({ output, ending }, `${label}, ${flavour}`).toEqual({
        output: serial?.output,
        ending: "exit 0",
      });
      steals += run.steals;
    }
  }
  return steals;
}

async function expectNextRunToWork() {
  const [run] = await runtime.run(HEALTHY, "parallel", [4], 1);
  expect(run).toMatchObject({ output: "3", ending: "exit 0" });
}

for (const name of readdirSync(HARD_PROGRAMS).filter((name) => name.endsWith(".c"))) {
  test(`${name} gives its serial result, whatever is stolen`, async () => {
    const source = readFileSync(new URL(name, HARD_PROGRAMS), "utf8");
    const workers = [1, ...Array(6).fill([2, 3, 8]).flat(), 32];
    expect(await expectSerialResult(source, workers, name)).toBeGreaterThan(0);
  });
}

for (const flavour of ["static", "cyclic", "chunked"] as const) {
  test(`${flavour} loops keep the serial result, reducers' order too`, async () => {
    const read = (name: string) => readFileSync(new URL(name, HARD_PROGRAMS), "utf8");
    const sources = [read("reducer_order.c"), read("vector_loops.c"), read("stolen_storage.c")];
    sources.push(...Array.from({ length: 8 }, (_, seed) => randomProgram(1000 + seed)));
    for (const [index, source] of sources.entries()) {
      const [serial] = await runtime.run(source, "serial", [1]);
      for (const run of await runtime.run(source, flavour, [1, 2, 5], 1 + (index % 3))) {
        expect(run, `program ${index}`).toMatchObject({ output: serial?.output, ending: "exit 0" });
      }
    }
  });
}

test("static and cyclic loops deal iterations as their names say", async () => {
  // Each lane waits for the others, so no worker can run two of them.
  const source = `#include <stdio.h>
#include <cilk/cilk_api.h>
int owner[12], has_begun[3], name[3];
_Atomic int begun;
int main(void) {
  cilk_for (int i = 0; i < 12; i++) {
    int me = owner[i] = __cilkrts_get_worker_number();
    if (!has_begun[me]++) for (begun++; begun < 3;);
  }
  for (int i = 0, names = 0; i < 12; i++) {
    if (!name[owner[i]]) name[owner[i]] = 'a' + names++;
    putchar(name[owner[i]]);
  }
}`;
  expect((await runtime.run(source, "static", [3], 2))[0]?.output).toBe("aaaabbbbcccc");
  expect((await runtime.run(source, "cyclic", [3], 2))[0]?.output).toBe("aabbccaabbcc");
});

test("publishing every spawn changes no result", async () => {
  for (let seed = 2000; seed < 2010; seed++) {
    const [serial] = await runtime.run(randomProgram(seed), "serial", [1]);
    for (const run of await runtime.run(randomProgram(seed), "parallel", [1, 4], 1, true)) {
      expect(run).toMatchObject({ output: serial?.output, ending: "exit 0" });
    }
  }
});

test("random numbers from pedigrees are the same whatever is stolen", async () => {
  const source = readFileSync(new URL("pedigrees.c", import.meta.url), "utf8");
  expect(await expectSerialResult(source, [1, 2, 3, 8, 2, 3, 8], "pedigrees")).toBeGreaterThan(0);
});

for (const { id, source } of EXAMPLES.filter(({ isRacy }) => !isRacy)) {
  test(`${id} at its large size prints what gcc does, again and again`, async () => {
    const large = atLargeSize(source);
    const output = serialElision(large);
    for (const run of await runtime.run(large, "parallel", [1, 2, 4, 8, 2, 4, 8, 2, 4, 8])) {
      expect(run).toMatchObject({ output, ending: "exit 0" });
    }
  });
}

test("random programs give their serial result on 2 to 16 workers", async () => {
  test.setTimeout(60_000 + RANDOM_PROGRAMS * 1000);
  let steals = 0;
  for (let first = 0; first < RANDOM_PROGRAMS; first += BATCH) {
    const seeds = Array.from({ length: BATCH }, (_, index) => first + index);
    const programs = seeds.map((it) => ({
      source: randomProgram(it),
      workers: [2, 3 + (it % 14)],
    }));
    const results = await runtime.runMany(programs);
    const agrees = (runs: RunResult[] = []) =>
      runs.length === 5 &&
      runs.every((it) => it.ending === "exit 0" && it.output === runs[0]?.output);
    const wrongSeeds = seeds.filter((_, index) => !agrees(results[index]));
    expect(wrongSeeds).toEqual([]);
    for (const run of results.flat()) steals += run.steals;
    if ((first + BATCH) % 1000 === 0) console.log(`${first + BATCH} programs, ${steals} steals`);
  }
  expect(steals).toBeGreaterThan(RANDOM_PROGRAMS);
});

const inOneChild = (statement: string) => `#include <stdio.h>
#include <stdlib.h>
long down(long n) { return n < 0 ? 0 : down(n + 1) ^ down(n + 2); }
long bomb(long n) { long x = cilk_spawn bomb(n + 1); long y = bomb(n + 1); cilk_sync; return x + y; }
volatile long sink;
int main(void) {
  puts("began");
  cilk_for (int i = 0; i < 64; i++) {
    for (int k = 0; k < 100000; k++) sink = k;
    if (i == 40) { ${statement} }
  }
}`;

for (const [name, statement, ending] of [
  ["a wild pointer", "*(int *)0x7ff00000 = 1;", /wild pointer/],
  ["a division by zero", "sink = 7 / (i - 40);", /division by zero/],
  ["runaway recursion", "sink = down(0);", /recursion/],
  ["a spawn bomb", "sink = bomb(0);", /recursion/],
  ["exit", "exit(3);", /^exit 3$/],
] as const) {
  test(`${name} in a child ends the run, and the next run works`, async () => {
    for (const run of await runtime.run(inOneChild(statement), "parallel", [1, 2, 8], 1)) {
      expect(run.ending).toMatch(ending);
      expect(run.output).toBe("began\n");
    }
    await expectNextRunToWork();
  });
}

test("Stop ends an endless loop by polling, and keeps the output", async () => {
  await expectNextRunToWork();
  const run = await runtime.runAndStop(inOneChild("for (;;);"), 4);
  expect(run).toMatchObject({ ending: "stopped", output: "began\n" });
  await expectNextRunToWork();
});

test("Stop ends a loop that never polls", async () => {
  const run = await runtime.runAndStop(
    inOneChild("for (long k = 0; k != -1; k += 2) sink = k;"),
    2,
  );
  expect(run.ending).toBe("stopped");
  await expectNextRunToWork();
});
