// What a page holds once its garbage is collected. Each browser has its own way to be asked.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Page } from "puppeteer-core";
import { until, type View } from "./tab.ts";

export interface Heap {
  bytes: number;
  /** Chromium counts those that have left the document too. */
  nodes: number;
}

/** SIGRTMIN + 1, at which Firefox frees all that it can and writes its about:memory report. */
const REPORT_SIGNAL = 35;

export async function chromiumHeap(page: Page): Promise<Heap> {
  const session = await page.createCDPSession();
  // The first collection frees closures in the wasm, and the second what they held.
  for (let turn = 0; turn < 2; turn++) await session.send("HeapProfiler.collectGarbage");
  await session.detach();
  const { JSHeapUsedSize = Number.NaN, Nodes = Number.NaN } = await page.metrics();
  return { bytes: JSHeapUsedSize, nodes: Nodes };
}

/** `folder` is the browser's TMPDIR. */
export async function firefoxHeap(page: View, root: number, folder: string): Promise<Heap> {
  process.kill(root, REPORT_SIGNAL);
  const find = () => readdirSync(folder).find((name) => name.startsWith("unified-memory-report"));
  await until("Firefox's memory report", async () => find(), Boolean);
  const file = join(folder, find() ?? "");
  const reports: { process: string; path: string; amount: number }[] = JSON.parse(
    gunzipSync(readFileSync(file)).toString(),
  ).reports;
  rmSync(file);
  const hostname = await page.evaluate(() => location.hostname);
  const used = reports.filter(
    ({ process, path }) =>
      process.includes(hostname) && path.startsWith("js-main-runtime-gc-heap-committed/used/"),
  );
  const nodes = await page.evaluate(() => {
    const walker = document.createTreeWalker(document);
    let count = 0;
    while (walker.nextNode()) count++;
    return count;
  });
  return { bytes: used.reduce((sum, { amount }) => sum + amount, 0), nodes };
}

/** It can only grow, so this is the most that the page's Rust has needed at once. */
export function wasmBytes(page: View): Promise<number> {
  return page.evaluate(async () => {
    const assets = document.querySelector<HTMLMetaElement>("meta[name=spanlab-assets]")?.content;
    const app = await import(new URL(`${assets}app.js`, document.baseURI).href);
    // Loading it again only hands over the running instance's exports.
    return (await app.default()).memory.buffer.byteLength;
  });
}
