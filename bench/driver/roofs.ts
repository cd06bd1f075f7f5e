// The Machine page's probes in the tab and built by gcc, in turns; and the matrix ladder under them.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Page } from "puppeteer-core";
import type { Programs } from "../../assets/scripts/programs.ts";
import { type LabRow, printRows } from "./lab.ts";
import { median } from "./statistics.ts";

const PROBES = "app/src/machine/probes";
const BUILT = "target/bench-native";
const ROUNDS = 3;
const LADDER = { size: 720, samples: 7 };
const RUNGS = ["naive", "interchanged", "blocked", "vectorised", "parallel"];
const PEAKS = ["f32-scalar", "f32-simd", "f32-fma", "f64-scalar", "f64-simd", "f64-fma"];

/** gcc may not widen the 128-bit peaks, or fuse the ones that are meant to be apart. */
const PEAK_FLAGS = ["-fno-tree-vectorize", "-ffp-contract=off"];
/** The triad is free to use the widest vectors that the processor has. The best of these counts. */
const VECTOR_BYTES = [16, 32, 64];

/** The numbers on each line of a probe's output, under its first word. */
type Readings = Map<string, number[]>;

export async function measureRoofs(page: Page, site: string, browser: string): Promise<LabRow[]> {
  console.error(`${browser}: the roofs`);
  const rows: LabRow[] = [];
  const add = (measure: string, unit: string, samples: number[], figure = median(samples)) =>
    rows.push({ measure, browser, unit, median: figure, samples });
  // A roof is a best case, so each side's best round counts.
  const compare = (measure: string, unit: string, tab: number[], native: number[]) => {
    const [ours, theirs] = [Math.max(...tab), Math.max(...native)];
    add(`${measure}, best in the tab`, unit, tab, ours);
    add(`${measure}, best native`, unit, native, theirs);
    add(`${measure}, tab over native`, "%", [(100 * ours) / theirs]);
  };

  const nativePeaks = buildNative("peaks", PEAK_FLAGS);
  const nativeTriads = VECTOR_BYTES.map((bytes) =>
    buildNative("bandwidth", [`-DVECTOR_BYTES=${bytes}`]),
  );
  await page.goto(`${site}#/machine`);
  await page.waitForSelector("main");
  const cores = availableParallelism();
  let simdRoof = Number.NaN;
  for (const workers of new Set([1, cores])) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({
        tabPeaks: await probeInTab(page, "peaks", workers),
        nativePeaks: probeNatively(nativePeaks, workers),
        tabTriad: triad(await probeInTab(page, "bandwidth", workers)),
        nativeTriad: Math.max(...nativeTriads.map((it) => triad(probeNatively(it, workers)))),
      });
    }
    for (const name of PEAKS) {
      const tab = rounds.map((round) => peak(round.tabPeaks, name));
      const native = rounds.map((round) => peak(round.nativePeaks, name));
      compare(`${name} peak on ${workers}`, "GFLOP/s", tab, native);
      if (name === "f32-simd") simdRoof = Math.max(...tab);
    }
    const tab = rounds.map((round) => round.tabTriad);
    const native = rounds.map((round) => round.nativeTriad);
    compare(`triad on ${workers}`, "GB/s", tab, native);
  }

  let speeds: number[] = [];
  for (const [index, rung] of RUNGS.entries()) {
    speeds = await climb(page, index + 1, cores);
    add(`ladder, ${rung}`, "GFLOP/s", speeds);
  }
  const shares = speeds.map((speed) => (100 * speed) / simdRoof);
  add("ladder, parallel over the SIMD roof", "%", shares);
  printRows(`The roofs in ${browser}`, rows);
  return rows;
}

function peak(readings: Readings, name: string): number {
  return Math.max(...(readings.get(name) ?? [Number.NaN]));
}

/** At the largest working set. */
function triad(readings: Readings): number {
  return [...readings.values()].at(-1)?.[0] ?? Number.NaN;
}

function buildNative(probe: string, flags: string[]): string {
  mkdirSync(BUILT, { recursive: true });
  const program = `${BUILT}/${probe}${flags.join("")}`;
  const common = ["-O3", "-march=native", "-fopenmp", "-Ibench/native", "-Wno-psabi"];
  execFileSync("gcc", [...common, ...flags, `${PROBES}/${probe}.c`, "-o", program]);
  return program;
}

function probeNatively(program: string, workers: number): Readings {
  const env = { ...process.env, OMP_NUM_THREADS: String(workers), OMP_PROC_BIND: "spread" };
  return read(execFileSync(program, { env, encoding: "utf8" }));
}

async function probeInTab(page: Page, probe: string, workers: number): Promise<Readings> {
  const text = (name: string) => readFileSync(`${PROBES}/${name}`, "utf8");
  const source = text(`${probe}.c`).replace(/#include "(.+)"/g, (_, header) => text(header));
  const [run] = await runInTab(page, source, {}, workers, 1);
  return read(run?.output ?? "");
}

async function climb(page: Page, rung: number, workers: number): Promise<number[]> {
  const source = readFileSync("lessons/examples/ladder.c", "utf8");
  const runs = await runInTab(
    page,
    source,
    { RUNG: rung, N: LADDER.size },
    workers,
    LADDER.samples,
  );
  return runs.map((run) => (2 * LADDER.size ** 3) / run.milliseconds / 1e6);
}

/** A probe warms itself up and takes its own samples, so a lone run gets no warm-up. */
async function runInTab(
  page: Page,
  source: string,
  defines: Record<string, number>,
  workers: number,
  count: number,
) {
  const job = { source, defines, workers, count };
  const runs = await page.evaluate(async ({ source, defines, workers, count }) => {
    const assets = document.querySelector<HTMLMetaElement>("meta[name=spanlab-assets]")?.content;
    const script = await import(new URL(`${assets}programs.js`, document.baseURI).href);
    const tab = window as { programs?: Programs };
    const programs: Programs = tab.programs ?? (await script.Programs.load());
    tab.programs = programs;
    const image = programs.build(source, "parallel", defines);
    const runs = [];
    while (runs.length < count) {
      runs.push(await programs.run(image, { workers, warmUp: count > 1 }));
    }
    return runs;
  }, job);
  const failed = runs.find((run) => run.ending !== "exit 0");
  if (failed) throw new Error(`a program ended with: ${failed.ending}`);
  return runs;
}

function read(output: string): Readings {
  const lines = output.trim().split("\n");
  const words = lines.map((line) => line.split(" "));
  return new Map(words.map(([subject = "", ...numbers]) => [subject, numbers.map(Number)]));
}
