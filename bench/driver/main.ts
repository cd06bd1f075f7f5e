// Run by `cargo xtask bench`, which serves the site and says where the browsers are.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import puppeteer, { type LaunchOptions } from "puppeteer-core";
import { measureCache } from "./cache.ts";
import { measureGraphs } from "./graphs.ts";
import { measureIdle } from "./idle.ts";
import { type LabRow, measureLab } from "./lab.ts";
import { type MappingRow, measureMapping } from "./mapping.ts";
import { measureNative, type NativeRow } from "./native.ts";
import { measurePrediction, type PredictionRow } from "./prediction.ts";
import { measureRoofs } from "./roofs.ts";
import { EXTRAS, KERNELS, measureRuntime, type RuntimeRow } from "./runtime.ts";
import { measureTools } from "./tools.ts";

const REPORT = "target/bench.json";
const PARTS = [
  "lab",
  "tools",
  "cache",
  "graphs",
  "prediction",
  "roofs",
  "mapping",
  "runtime",
  "extras",
  "native",
  "idle",
  ...KERNELS,
  ...EXTRAS,
];
const BROWSERS: Record<string, LaunchOptions> = {
  chromium: {
    browser: "chrome",
    executablePath: process.env.SPANLAB_CHROMIUM,
    // Chromium's sandbox refuses to start as root, as in a CI container.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  },
  firefox: { browser: "firefox", executablePath: process.env.SPANLAB_FIREFOX },
};

const site = process.env.SPANLAB_URL ?? refuse("run this through `cargo xtask bench`");
const { browsers, parts, samples } = readOptions();
const kernels = KERNELS.filter((kernel) => parts.includes("runtime") || parts.includes(kernel));
const extras = EXTRAS.filter((kernel) => parts.includes("extras") || parts.includes(kernel));
const report = {
  version: 1,
  machine: { processor: cpus()[0]?.model, cores: cpus().length },
  browsers: {} as Record<string, string>,
  runtime: [] as RuntimeRow[],
  extras: [] as RuntimeRow[],
  native: [] as NativeRow[],
  idle: [] as LabRow[],
  lab: [] as LabRow[],
  tools: [] as LabRow[],
  roofs: [] as LabRow[],
  mapping: [] as MappingRow[],
  graphs: [] as LabRow[],
  cache: [] as LabRow[],
  prediction: [] as PredictionRow[],
};

for (const name of browsers) {
  const browser = await puppeteer.launch({ ...BROWSERS[name], protocolTimeout: 600_000 });
  try {
    report.browsers[name] = await browser.version();
    const page = await browser.newPage();
    await page.setViewport({ width: 1366, height: 768 });
    const race = (kernels: string[]) =>
      measureRuntime(page, site, { browser: name, kernels, samples });
    report.runtime.push(...(await race(kernels)));
    report.extras.push(...(await race(extras)));
    if (parts.includes("idle")) report.idle.push(...(await measureIdle(page, site, name)));
    if (parts.includes("mapping")) {
      report.mapping.push(...(await measureMapping(page, site, { browser: name, samples })));
    }
    if (parts.includes("lab")) report.lab.push(...(await measureLab(page, site, name)));
    if (parts.includes("graphs")) report.graphs.push(...(await measureGraphs(page, site, name)));
    if (parts.includes("tools")) report.tools.push(...(await measureTools(page, site, name)));
    if (parts.includes("cache")) report.cache.push(...(await measureCache(page, site, name)));
    if (parts.includes("roofs")) report.roofs.push(...(await measureRoofs(page, site, name)));
    if (parts.includes("prediction"))
      report.prediction.push(...(await measurePrediction(page, site, name)));
  } finally {
    await browser.close();
  }
}
if (parts.includes("native")) {
  const inBrowsers = [...report.runtime, ...report.extras];
  report.native = measureNative([...KERNELS, ...EXTRAS], samples, inBrowsers);
}
writeFileSync(REPORT, `${JSON.stringify(report, null, 2)}\n`);
console.log(`\nWrote ${REPORT}`);

function readOptions() {
  const installed = Object.keys(BROWSERS).filter((name) => BROWSERS[name]?.executablePath);
  const { values } = parseArgs({
    options: {
      browser: { type: "string", multiple: true, default: installed },
      only: { type: "string", multiple: true, default: PARTS },
      samples: { type: "string", default: "7" },
    },
  });
  const isAmong = (chosen: string[], all: string[]) => chosen.every((one) => all.includes(one));
  if (!isAmong(values.browser, installed)) refuse(`--browser takes ${installed.join(" or ")}`);
  if (!isAmong(values.only, PARTS)) refuse(`--only takes one of ${PARTS.join(", ")}`);
  if (!/^[1-9]\d*$/.test(values.samples)) refuse("--samples takes a whole number above zero");
  return { browsers: values.browser, parts: values.only, samples: Number(values.samples) };
}

function refuse(reason: string): never {
  console.error(`error: ${reason}`);
  process.exit(2);
}
