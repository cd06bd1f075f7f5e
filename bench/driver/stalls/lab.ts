// The Lab: its examples, its largest graphs, and programs that are too much in one way or another.

import { readdirSync } from "node:fs";
import { LONG_REST, type Tour, type Visit } from "./visit.ts";

const EXAMPLES = readdirSync("lessons/examples")
  .filter((file) => file.endsWith(".c"))
  .map((file) => file.slice(0, -2));
const PICTURE = "[data-testid=graph][data-picture]";
const TABS = "[role=tab]";

export const LAB: Record<string, Tour> = {
  "the Lab": async (visit) => {
    await visit.about("opening", LONG_REST).open("lab/fib", PICTURE);
    await visit.about("each tab").clickEach(TABS);
    for (const example of EXAMPLES) {
      await visit.about("each example").open(`lab/${example}`, PICTURE);
    }
    await visit.open("lab/mergesort", PICTURE);
    await visit.about("a real run").press("Run on workers", "[data-testid=timings]");
    await visit.step("the timed runs", () =>
      visit.page.waitForSelector("[data-testid=progress]", { hidden: true }),
    );
    await visit.clickEach(TABS);
  },

  "large graphs": async (visit) => {
    for (const [example, size] of Object.entries({ quicksort: 5000, skewed: 4096, fib: 25 })) {
      await visit.about("sliders to their ends").open(`lab/${example}`, PICTURE);
      await visit.slideAll("min");
      await visit.set("N", size);
      await visit.set("Workers (P)", 64);
      await visit.about("playback on 64 workers").play();
    }
    await visit.about("each tab").clickEach(TABS);
    await visit.press("Simulated");
    await exportGraph(visit.about("exports"));
    await visit.press("Speedup");
    for (const entry of ["Picture (SVG)", "Picture (PNG)", "Values (CSV)"]) {
      await visit.press("Export the chart");
      await visit.press(entry);
    }
    await share(visit);
    await visit.about("presenting and comparing").press("Present");
    await visit.step("leaving", () => visit.page.keyboard.press("Escape"));
    await visit.press("Compare", "[data-testid=verdict]");
    await visit.play();
  },

  "unruly programs": async (visit) => {
    await visit.about("opening").open("lab/fib", `body:has(.cm-content) ${PICTURE}`);
    for (const [name, source] of Object.entries(PROGRAMS)) {
      await visit.about(name, LONG_REST).paste("pasting", source);
      await visit.about(name).type(" ");
      await visit.clickEach("[role=tab][aria-controls=run]");
      await visit.press("Simulated");
    }
    await visit.about("the longest lists").paste("pasting", PROGRAMS["800 races"]);
    await visit.press("Races");
    await visit.press("Show the rest");
    await visit.press("Scalability");
    await visit.press("Show every line");
    await share(visit);
  },
};

export async function exportGraph(visit: Visit): Promise<void> {
  for (const entry of ["Picture (SVG)", "Picture (PNG)", "Graph (DOT)", "Trace for Perfetto"]) {
    await visit.press("Export the graph");
    await visit.press(entry);
  }
}

async function share(visit: Visit): Promise<void> {
  await visit.about("sharing").press("Share");
  await visit.step("closing", () => visit.page.keyboard.press("Escape"));
}

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}

function program(before: string, body: string): string {
  return `#include <cilk/cilk.h>\n#include <stdio.h>\n${before}int main(void) {\n${body}}\n`;
}

/** About 100 bytes and five lines a function. */
function longProgram(functions: number): string {
  const define = (index: number) =>
    `// Step ${index} of a long calculation.\nlong step${index}(long x) {\n  return x * ${index} + (x >> 3);\n}\n`;
  const calls = lines(Math.min(functions, 300), (index) => `  cilk_spawn step${index}(${index});`);
  return program(lines(functions, define), calls);
}

const PROGRAMS = {
  "1 MiB of output": program("", 'for (int i = 0; i < 200000; i++) printf("%d\\n", i);\n'),
  "1 MiB of output on one line": program(
    "",
    'for (int i = 0; i < 200000; i++) printf("%d ", i);\n',
  ),
  "500 errors": program(
    lines(500, (index) => `int f${index}(void) { return missing${index}; }`),
    "",
  ),
  "800 races": program(
    "int shared[800];\n",
    `cilk_for (int i = 0; i < 2; i++) {\n${lines(800, (index) => `shared[${index}] = i;`)}}\n`,
  ),
  "5,000 statements": program(
    "long sum;\n",
    lines(5000, (index) => `  sum += sum / ${index + 3} + 1;`),
  ),
  "a source of 3 MiB": longProgram(32_000),
  "a source of 10,000 lines": longProgram(2000),
};
