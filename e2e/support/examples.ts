// The built-in examples, and what gcc says that they print.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = new URL("../../lessons/examples/", import.meta.url);
const ELISION_HEADERS = fileURLToPath(new URL("../../crates/host/tests/elision", import.meta.url));

export const EXAMPLES = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".c"))
  .map((file) => ({
    id: basename(file, ".c"),
    /** Its output is gcc's only on one worker. */
    isRacy: file.startsWith("race-"),
    source: readFileSync(new URL(file, FOLDER), "utf8"),
  }));

/** Writes each slider's large value in the place of its small one. */
export function atLargeSize(source: string): string {
  return source.replace(/^(#define \w+) \S+ +\/\/ slider \S+ large (\d+).*$/gm, "$1 $2");
}

/** The output of the program with the Cilk keywords erased. */
export function serialElision(source: string): string {
  const folder = mkdtempSync(join(tmpdir(), "spanlab-"));
  try {
    const program = join(folder, "program");
    const flags = ["-O1", "-ffp-contract=off", "-I", ELISION_HEADERS, "-o", program];
    execFileSync("gcc", [...flags, "-x", "c", "-", "-lm"], { input: source });
    return execFileSync(program, { encoding: "utf8" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
