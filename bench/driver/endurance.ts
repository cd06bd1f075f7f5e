// Whether memory stays flat, and no worker is left behind, over hours' worth of use.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./browsers.ts";
import { chromiumHeap, firefoxHeap, type Heap, wasmBytes } from "./heaps.ts";
import { residentBytes, rootOf, workerThreads } from "./processes.ts";
import { playRound, tour } from "./rounds.ts";
import { Tab, type View } from "./tab.ts";
import { printTable } from "./table.ts";
import { letGo } from "./undriven.ts";

/** An entry of `endurance` in bench.json. */
export interface EnduranceRow {
  browser: string;
  rounds: number;
  tours: number;
  /** How many runs the watchdog has ended so far. */
  forced_stops: number;
  processes_mib: number;
  wasm_mib: number;
  heap_mib: number;
  nodes: number;
  workers: number;
}

const SAMPLES = 5;
const ROUNDS_FOR_EACH_TOUR = 25;
/** Chromium lets a terminated worker run on for two seconds. */
const SETTLE_MILLISECONDS = 4000;
const MEBIBYTE = 1 << 20;

/** It has a browser of its own, so that nothing from another part is counted. */
export async function measureEndurance(site: string, name: string, rounds: number) {
  const folder = mkdtempSync(join(tmpdir(), "spanlab-"));
  const browser = await launch(name, { isStill: true, env: { ...process.env, TMPDIR: folder } });
  try {
    const [root, page] = [rootOf(browser), await browser.newPage()];
    if (root === undefined) throw new Error("The endurance test needs Linux's /proc.");
    await page.goto(`${site}#/lab/fib`);
    const view = name === "firefox" ? await letGo(page) : page;
    const heap = () => (name === "firefox" ? firefoxHeap(view, root, folder) : chromiumHeap(page));
    const rows = await endure({ name, view, root, heap }, rounds);
    printRows(name, rows);
    return rows;
  } finally {
    await (browser.connected ? browser.close() : browser.process()?.kill());
    rmSync(folder, { recursive: true, force: true });
  }
}

interface Subject {
  name: string;
  view: View;
  root: number;
  heap(): Promise<Heap>;
}

async function endure(subject: Subject, rounds: number): Promise<EnduranceRow[]> {
  const tab = new Tab(subject.view);
  const done = { browser: subject.name, rounds: 0, tours: 0, forced_stops: 0 };
  const rows: EnduranceRow[] = [];
  const repeat = async (total: number, count: "rounds" | "tours", act: () => Promise<void>) => {
    while (done[count] < total) {
      done[count] += 1;
      await act();
      if (done[count] % Math.ceil(total / SAMPLES) !== 0 && done[count] !== total) continue;
      rows.push({ ...done, ...(await sample(subject)) });
      console.error(JSON.stringify(rows.at(-1)));
    }
  };
  await tab.waitUntilDrawn();
  await repeat(rounds, "rounds", async () => {
    if (await playRound(tab, done.rounds)) done.forced_stops += 1;
  });
  await repeat(Math.ceil(rounds / ROUNDS_FOR_EACH_TOUR), "tours", () => tour(tab));
  return rows;
}

async function sample({ view, root, heap }: Subject) {
  await sleep(SETTLE_MILLISECONDS);
  const { bytes, nodes } = await heap();
  return {
    processes_mib: residentBytes(root) / MEBIBYTE,
    wasm_mib: (await wasmBytes(view)) / MEBIBYTE,
    heap_mib: bytes / MEBIBYTE,
    nodes,
    workers: workerThreads(root),
  };
}

function printRows(browser: string, rows: EnduranceRow[]): void {
  const header = [
    "rounds",
    "tours",
    "forced stops",
    "processes (MiB)",
    "wasm (MiB)",
    "JS heap (MiB)",
    "nodes",
    "workers",
  ];
  const cells = (row: EnduranceRow) => [
    ...[row.rounds, row.tours, row.forced_stops].map(String),
    ...[row.processes_mib, row.wasm_mib, row.heap_mib].map((size) => size.toFixed(1)),
    ...[row.nodes, row.workers].map(String),
  ];
  printTable(`Endurance in ${browser}`, header, rows.map(cells));
}
