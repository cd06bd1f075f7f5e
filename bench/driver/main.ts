// Run by `cargo xtask bench`, which serves the site and says where the browsers are.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { INSTALLED, launch } from "./browsers.ts";
import { measureCache } from "./cache.ts";
import { type CliRow, measureCli } from "./cli.ts";
import { type EnduranceRow, measureEndurance } from "./endurance.ts";
import { measureGraphs } from "./graphs.ts";
import { measureIdle } from "./idle.ts";
import { type LabRow, measureLab } from "./lab.ts";
import { type MappingRow, measureMapping } from "./mapping.ts";
import { measureNative, type NativeRow } from "./native.ts";
import { measurePrediction, type PredictionRow } from "./prediction.ts";
import { measureRoofs } from "./roofs.ts";
import { EXTRAS, KERNELS, measureRuntime, type RuntimeRow } from "./runtime.ts";
import { measureStalls, type StallRow } from "./stalls/mod.ts";
import { measureTools } from "./tools.ts";

const REPORT = "target/bench.json";
const PARTS = [
  "lab",
  "stalls",
  "tools",
  "cache",
  "graphs",
  "prediction",
  "roofs",
  "mapping",
  "runtime",
  "extras",
  "native",
  "cli",
  "idle",
  ...KERNELS,
  ...EXTRAS,
];
/** It takes a quarter of an hour, and runs only when asked for. */
const ENDURANCE = "endurance";

const site = process.env.SPANLAB_URL ?? refuse("run this through `cargo xtask bench`");
const { browsers, parts, samples, rounds } = readOptions();
const kernels = KERNELS.filter((kernel) => parts.includes("runtime") || parts.includes(kernel));
const extras = EXTRAS.filter((kernel) => parts.includes("extras") || parts.includes(kernel));
const report = {
  version: 1,
  machine: { processor: cpus()[0]?.model, cores: cpus().length },
  browsers: {} as Record<string, string>,
  runtime: [] as RuntimeRow[],
  extras: [] as RuntimeRow[],
  native: [] as NativeRow[],
  cli: [] as CliRow[],
  idle: [] as LabRow[],
  lab: [] as LabRow[],
  stalls: [] as StallRow[],
  tools: [] as LabRow[],
  roofs: [] as LabRow[],
  mapping: [] as MappingRow[],
  graphs: [] as LabRow[],
  cache: [] as LabRow[],
  prediction: [] as PredictionRow[],
  endurance: [] as EnduranceRow[],
};

for (const name of browsers) {
  const browser = await launch(name);
  try {
    report.browsers[name] = await browser.version();
    const page = await browser.newPage();
    const race = (kernels: string[]) =>
      measureRuntime(page, site, { browser: name, kernels, samples });
    report.runtime.push(...(await race(kernels)));
    report.extras.push(...(await race(extras)));
    if (parts.includes("idle")) report.idle.push(...(await measureIdle(page, site, name)));
    if (parts.includes("mapping")) {
      report.mapping.push(...(await measureMapping(page, site, { browser: name, samples })));
    }
    if (parts.includes("lab")) report.lab.push(...(await measureLab(page, site, name)));
    if (parts.includes("stalls") && name === "chromium") {
      report.stalls.push(...(await measureStalls(browser, site)));
    }
    if (parts.includes("graphs")) report.graphs.push(...(await measureGraphs(page, site, name)));
    if (parts.includes("tools")) report.tools.push(...(await measureTools(page, site, name)));
    if (parts.includes("cache")) report.cache.push(...(await measureCache(page, site, name)));
    if (parts.includes("roofs")) report.roofs.push(...(await measureRoofs(page, site, name)));
    if (parts.includes("prediction"))
      report.prediction.push(...(await measurePrediction(page, site, name)));
  } finally {
    await browser.close();
  }
  if (parts.includes(ENDURANCE))
    report.endurance.push(...(await measureEndurance(site, name, rounds)));
}
if (parts.includes("native")) {
  const inBrowsers = [...report.runtime, ...report.extras];
  report.native = measureNative([...KERNELS, ...EXTRAS], samples, inBrowsers);
}
if (parts.includes("cli")) report.cli = measureCli(samples);
writeFileSync(REPORT, `${JSON.stringify(report, null, 2)}\n`);
console.log(`\nWrote ${REPORT}`);

function readOptions() {
  const { values } = parseArgs({
    options: {
      browser: { type: "string", multiple: true, default: INSTALLED },
      only: { type: "string", multiple: true, default: PARTS },
      samples: { type: "string", default: "7" },
      rounds: { type: "string", default: "500" },
    },
  });
  const isAmong = (chosen: string[], all: string[]) => chosen.every((one) => all.includes(one));
  if (!isAmong(values.browser, INSTALLED)) refuse(`--browser takes ${INSTALLED.join(" or ")}`);
  const parts = [...PARTS, ENDURANCE];
  if (!isAmong(values.only, parts)) refuse(`--only takes one of ${parts.join(", ")}`);
  const count = (name: "samples" | "rounds") =>
    /^[1-9]\d*$/.test(values[name])
      ? Number(values[name])
      : refuse(`--${name} takes a whole number above zero`);
  return {
    browsers: values.browser,
    parts: values.only,
    samples: count("samples"),
    rounds: count("rounds"),
  };
}

function refuse(reason: string): never {
  console.error(`error: ${reason}`);
  process.exit(2);
}
