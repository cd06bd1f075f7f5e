// A browser's processes, as Linux's /proc shows them.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Browser } from "puppeteer-core";

/** What Chromium and Firefox call a worker's thread. */
const WORKER_THREAD = /^(DedicatedWorker|DOM Worker)/;

/** Nothing, where there is no /proc. */
export function rootOf(browser: Browser): number | undefined {
  const root = browser.process()?.pid;
  return existsSync(`/proc/${root}/stat`) ? root : undefined;
}

/** The processor time of a process, and of each of its descendants. */
export function ticksByProcess(root: number): Map<number, number> {
  const processes = readdirSync("/proc").map(Number).filter(Boolean).map(readProcess);
  const family = new Map(processes.filter(({ id }) => id === root).map((it) => [it.id, it.ticks]));
  for (const ancestor of family.keys()) {
    for (const { id, parent, ticks } of processes) if (parent === ancestor) family.set(id, ticks);
  }
  return family;
}

/** The proportional set size of them all, which counts a page that they share once. */
export function residentBytes(root: number): number {
  const kibibytes = (id: number) =>
    Number(/^Pss:\s*(\d+)/m.exec(read(`${id}/smaps_rollup`))?.[1] ?? 0);
  return [...ticksByProcess(root).keys()].reduce((sum, id) => sum + 1024 * kibibytes(id), 0);
}

/** Unlike any list that a browser offers, this has the workers that were told to end and did not. */
export function workerThreads(root: number): number {
  const threadsOf = (id: number) =>
    orElse([], () => readdirSync(`/proc/${id}/task`)).map((it) => read(`${id}/task/${it}/comm`));
  const threads = [...ticksByProcess(root).keys()].flatMap(threadsOf);
  return threads.filter((name) => WORKER_THREAD.test(name)).length;
}

function readProcess(id: number): { id: number; parent: number; ticks: number } {
  const stat = read(`${id}/stat`);
  // The fields after the name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { id, parent: Number(fields[1]), ticks: Number(fields[11]) + Number(fields[12]) };
}

function read(path: string): string {
  return orElse("", () => readFileSync(`/proc/${path}`, "utf8"));
}

/** A process or a thread may end at any moment. */
function orElse<T>(nothing: T, look: () => T): T {
  try {
    return look();
  } catch {
    return nothing;
  }
}
