// The topic labs and the Machine page: each at its largest, and with the largest files.

import { exportGraph } from "./lab.ts";
import { LONG_REST, type Tour, type Visit } from "./visit.ts";

const TICK_BOXES = ".check input:enabled";

export const TOPICS: Record<string, Tour> = {
  "the labs": async (visit) => {
    await visit.about("the list").open("labs", "a[href='#/labs/cache']");
    await visit.about("the Machine page").open("machine", "select[aria-label=Machine]");
    await visit.chooseEach("Machine");
    await visit.scroll();
    for (const lab of ["roofline", "rayon"]) await open(visit, lab);
  },

  "the banks lab": async (visit) => {
    await open(visit, "banks");
    await visit.about("every pattern at its largest");
    await visit.chooseEach("Pattern", () => visit.slideAll("max"));
    await visit.about("one slow bank").set("Banks", 1);
    await visit.chooseEach("Pattern");
    await visit.set("Lanes", 0);
    await visit.chooseEach("Pattern");
    await visit.about("playback").play();
  },

  "the pipeline lab": async (visit) => {
    await open(visit, "pipeline");
    await visit.about("sliders to their ends").slideAll("max");
    await visit.about("every example at its largest", LONG_REST).chooseEach("Example");
    await visit.about("a long listing", LONG_REST).paste("pasting", LONG_LISTING);
    await visit.clickEach(TICK_BOXES);
    await visit.chooseEach("Core");
    await visit.slideAll("max");
    await visit.about("playback").play();
  },

  "the network lab": async (visit) => {
    await open(visit, "network");
    await visit.about("every experiment at its largest").chooseEach("Experiment", async () => {
      await visit.slideAll("max");
      await visit.clickEach(TICK_BOXES);
    });
    await visit.about("every network").set("Experiment", "messages");
    await visit.chooseEach("Network");
    await visit.about("playback").play();
    await visit.about("the most messages").set("Experiment", "batching");
    await visit.set("Batch", 0);
    await visit.play();
  },

  "the mapping lab": async (visit) => {
    await open(visit, "mapping");
    await visit.about("sliders to their ends").slideAll("max");
    await visit.about("every stream at its longest").chooseEach("Stream");
    await visit.about("every mechanism").clickEach(TICK_BOXES);
    await visit.about("playback").play();
  },

  "the cache lab": async (visit) => {
    await open(visit, "cache");
    await visit.about("sliders to their ends").slideAll("max");
    await visit.about("playback").play();
    await visit.about("a trace of 60 MiB", LONG_REST).drop("long.trace", longTrace, "long.trace");
    await visit.set("Levels", 1);
    await visit.play();
    await visit.about("a trace of 8,000 lines", LONG_REST).press("Close");
    await visit.paste("pasting", " L 4000a18,8\n".repeat(8000), "textarea[aria-label=Trace]");
    await visit.type(" ");
  },

  "the graphs lab": async (visit) => {
    await open(visit, "graphs");
    await visit.about("a graph of 64 MiB", LONG_REST).drop("padded.dot", paddedGraph, "100,000");
    await visit.set("Workers (P)", 64);
    await visit.about("a chain of a million", LONG_REST).drop("chain.dot", chain, "1,000,000");
    await visit.play();
    await exportGraph(visit.about("exporting the chain"));
    await visit.about("reloading the chain").step("reloading", async () => {
      await visit.page.reload();
      await visit.page.waitForSelector("[data-testid=graph][data-picture]");
    });
    const edges = Array.from({ length: 8000 }, (_, task) => `t${task >> 2} -> t${task + 1}\n`);
    await visit.about("a text of 8,000 lines", LONG_REST);
    await visit.paste("pasting", `digraph {\n${edges.join("")}}`, ".graphs-text textarea");
    await visit.type(" ");
    await visit.press("Add task");
  },

  "the timings lab": async (visit) => {
    await open(visit, "timings");
    await visit.about("1,000 worker counts", LONG_REST).drop("wide.csv", manyCounts, "1,000");
    await visit.scroll();
    await visit.press("Table");
    await visit.about("a table of 20,000 rows", LONG_REST);
    await visit.paste(
      "pasting",
      "1,10.25\n2,5.62\n".repeat(10_000),
      "textarea[aria-label=Timings]",
    );
    await visit.about("a table of 50 MiB", LONG_REST).drop("long.csv", longTable, "Only the start");
  },
};

async function open(visit: Visit, lab: string): Promise<void> {
  await visit.about("opening").open(`labs/${lab}`, `[data-topic=${lab}]`);
  await visit.scroll();
}

/** Near the limit of 300 instructions, each waiting for a slow one before it. */
const LONG_LISTING = "load r1, x\nfdiv r2, r1, r2\nfmul r3, r2, r3\nstore r3, y\n".repeat(74);

// These run in the page.

function paddedGraph(): string {
  const edges = Array.from({ length: 99_999 }, (_, task) => `t${task >> 1} -> t${task + 1}\n`);
  return `digraph {\n${edges.join("")}}\n`.padEnd(64 << 20, "// A comment that fills the file.\n");
}

function chain(): string {
  return `digraph { ${Array.from({ length: 1_000_000 }, (_, task) => `t${task}`).join(" -> ")} }`;
}

function longTrace(): string {
  const line = (_: unknown, at: number) => ` L ${(0x4000000 + at * 24).toString(16)},8\n`;
  return Array.from({ length: 100_000 }, line).join("").repeat(48);
}

function manyCounts(): string {
  const row = (_: unknown, at: number) => `${at + 1},${(5 + 95 / (at + 1)).toFixed(4)}\n`;
  return `threads,seconds\n${Array.from({ length: 1000 }, row).join("")}`;
}

function longTable(): string {
  return "threads,seconds\n".padEnd(50 << 20, "1,10.25\n2,5.625\n4,3.125\n8,2.125\n");
}
