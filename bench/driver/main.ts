// Run by `cargo xtask bench`, which serves the site and says where the browsers are.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import puppeteer, { type LaunchOptions } from "puppeteer-core";
import { measureGraphs } from "./graphs.ts";
import { type LabRow, measureLab } from "./lab.ts";
import { measurePrediction, type PredictionRow } from "./prediction.ts";
import { KERNELS, measureRuntime, type RuntimeRow } from "./runtime.ts";
import { measureTools } from "./tools.ts";

const REPORT = "target/bench.json";
const PARTS = ["lab", "tools", "graphs", "prediction", "runtime", ...KERNELS];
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
const report = {
  version: 1,
  machine: { processor: cpus()[0]?.model, cores: cpus().length },
  browsers: {} as Record<string, string>,
  runtime: [] as RuntimeRow[],
  lab: [] as LabRow[],
  tools: [] as LabRow[],
  graphs: [] as LabRow[],
  prediction: [] as PredictionRow[],
};

for (const name of browsers) {
  const browser = await puppeteer.launch({ ...BROWSERS[name], protocolTimeout: 600_000 });
  try {
    report.browsers[name] = await browser.version();
    const page = await browser.newPage();
    await page.setViewport({ width: 1366, height: 768 });
    if (kernels.length > 0) {
      report.runtime.push(
        ...(await measureRuntime(page, site, { browser: name, kernels, samples })),
      );
    }
    if (parts.includes("lab")) report.lab.push(...(await measureLab(page, site, name)));
    if (parts.includes("graphs")) report.graphs.push(...(await measureGraphs(page, site, name)));
    if (parts.includes("tools")) report.tools.push(...(await measureTools(page, site, name)));
    if (parts.includes("prediction"))
      report.prediction.push(...(await measurePrediction(page, site, name)));
  } finally {
    await browser.close();
  }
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
