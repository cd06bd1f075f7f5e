// The kernels' serial elisions under `gcc -O2`, for scale.

import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import type { RuntimeRow } from "./runtime.ts";
import { median } from "./statistics.ts";
import { printTable } from "./table.ts";

const FOLDER = "target/bench-native";
/** The first has the timer, and the second elides the keywords. */
const INCLUDES = ["-Ibench/kernels/timer", "-Icrates/host/tests/elision"];

/** An entry of `native` in bench.json. */
export interface NativeRow {
  kernel: string;
  gcc_ms: number;
  samples: number[];
}

/** Each kernel must print what it printed in the browsers, for those of `inBrowsers` that ran it. */
export function measureNative(
  kernels: string[],
  samples: number,
  inBrowsers: RuntimeRow[],
): NativeRow[] {
  if (spawnSync("gcc", ["--version"]).error) {
    console.error("There is no gcc, so native times are left out.");
    return [];
  }
  mkdirSync(FOLDER, { recursive: true });
  const rows = kernels.map((kernel) => {
    const program = `${FOLDER}/${kernel}`;
    run("gcc", ["-O2", ...INCLUDES, `bench/kernels/c/${kernel}.c`, "-o", program]);
    const expected = inBrowsers.find((row) => row.kernel === kernel)?.checksum;
    const times = Array.from({ length: samples }, () => {
      const { stdout, stderr } = run(program, []);
      if (expected !== undefined && stdout.trim() !== expected) {
        throw new Error(`${kernel} gave ${stdout.trim()} under gcc, but ${expected} in a browser`);
      }
      return Number(stderr);
    });
    return { kernel, gcc_ms: median(times), samples: times };
  });
  printTable(
    `Serial, under gcc -O2: milliseconds, median of ${samples}`,
    ["kernel", "gcc"],
    rows.map(({ kernel, gcc_ms }) => [kernel, gcc_ms.toPrecision(3)]),
  );
  return rows;
}

function run(program: string, args: string[]) {
  const result = spawnSync(program, args, { encoding: "utf8" });
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error ?? result.stderr}`);
  return result;
}
