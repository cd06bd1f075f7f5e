// Processor times of whole `spanlab` commands, with gcc beside them.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { median } from "./statistics.ts";
import { printTable } from "./table.ts";

const FOLDER = "target/bench-cli";
const CACHE = ["--sets", "64", "--ways", "8", "--line", "64"];
/** The limit is on the clock, which a busy machine would reach. */
const PATIENCE = ["--time-limit", "3600"];
const PROGRAMS = [
  { name: "60 lines that print a table", file: "crates/host/tests/programs/sample_roman.c", n: 0 },
  { name: "fib(25)", file: "bench/cli/fib.c", n: 25 },
  // These two have more strands than a graph may.
  { name: "fib(32)", file: "bench/cli/fib.c", n: 32, isTooLarge: true },
  {
    name: "Quicksort of 1,000,000 numbers",
    file: "bench/cli/quicksort.c",
    n: 1_000_000,
    isTooLarge: true,
  },
  { name: "400 × 400 matrix product", file: "bench/cli/matmul.c", n: 400 },
];

/** An entry of `cli` in bench.json. */
export interface CliRow {
  input: string;
  command: string;
  ms: number;
  samples: number[];
}

/** `SPANLAB_CLI` names a binary that is already built. */
export function measureCli(samples: number): CliRow[] {
  mkdirSync(FOLDER, { recursive: true });
  const spanlab = process.env.SPANLAB_CLI ?? build();
  const hasGcc = !spawnSync("gcc", ["--version"]).error;
  const rows: CliRow[] = [];
  const measure = (input: string, command: string, line: string[]) => {
    const runs = Array.from({ length: samples }, () => timed(line));
    const times = runs.map((run) => run.ms);
    rows.push({ input, command, ms: median(times), samples: times });
    return { cell: median(times).toLocaleString("en"), output: runs[0]?.output };
  };

  const ofPrograms = PROGRAMS.map(({ name, file, n, isTooLarge }) => {
    const source = n ? [file, `-DN=${n}`] : [file];
    const own = (command: string, ...options: string[]) =>
      measure(name, command, [spanlab, command, ...source, ...PATIENCE, ...options]);
    const run = own("run");
    let gcc = "";
    if (hasGcc) {
      const program = `${FOLDER}/program`;
      const options = ["-O2", "-Icrates/host/tests/elision", "-o", program];
      const compiled = measure(name, "gcc compile", ["gcc", ...options, ...source]);
      const native = measure(name, "gcc run", [program]);
      if (native.output !== run.output) throw new Error(`${name} prints otherwise under gcc`);
      gcc = `${compiled.cell} + ${native.cell}`;
    }
    const schedule = isTooLarge ? "" : own("schedule", "-P", "8").cell;
    return [name, gcc, run.cell, own("check").cell, schedule, own("cache", ...CACHE).cell];
  });
  const title = `The command line: milliseconds of processor time, median of ${samples}`;
  const heading = [
    "Program",
    "`gcc -O2`: compile + run",
    "`run`",
    "`check`",
    "`schedule`",
    "`cache`",
  ];
  printTable(title, heading, ofPrograms);

  const ofFiles = dataFiles().map(({ name, command, options, text }) => {
    const path = `${FOLDER}/${command}.txt`;
    writeFileSync(path, text);
    return [
      name,
      `\`${command}\``,
      measure(name, command, [spanlab, command, path, ...options]).cell,
    ];
  });
  printTable(title, ["File", "Command", "ms"], ofFiles);
  return rows;
}

function dataFiles() {
  const lines = (line: (index: number) => string) =>
    Array.from({ length: 1_000_000 }, (_, index) => `${line(index)}\n`).join("");
  const scattered = (index: number) => Math.imul(index, 0x9e3779b1) >>> 8;
  const edges = lines((task) => (task ? `t${scattered(task) % task} -> t${task}` : "t0"));
  return [
    {
      name: "A tree of 1,000,000 tasks in DOT",
      command: "schedule",
      options: ["-P", "8"],
      text: `digraph {\n${edges}}`,
    },
    {
      name: "A trace of 1,000,000 scattered loads",
      command: "cache",
      options: CACHE,
      text: lines((index) => ` L ${scattered(index).toString(16)},4`),
    },
    {
      name: "A table of 1,000,000 timings",
      command: "fit",
      options: [],
      text: `workers,seconds\n${lines((row) => `${1 + (row % 64)},${1 + 99 / (1 + (row % 64))}`)}`,
    },
  ];
}

function build(): string {
  const options = ["--locked", "--release", "--package", "cli"];
  const { status } = spawnSync("cargo", ["build", ...options], { stdio: "inherit" });
  if (status !== 0) throw new Error("the command line did not build");
  return "target/release/spanlab";
}

/** Node cannot see a child's processor time, but bash can. */
function timed(line: string[]): { ms: number; output: string } {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@"';
  const { status, stdout, stderr, error } = spawnSync("bash", ["-c", script, "bash", ...line], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (status !== 0) throw new Error(`${line.join(" ")} failed: ${error ?? stderr}`);
  const [user, system] = stderr.trim().split(/\s/).slice(-2);
  return { ms: Math.round(1000 * (Number(user) + Number(system))), output: stdout };
}
