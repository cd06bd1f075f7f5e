// How quickly the tab reads and schedules a large task graph.

import type { Page } from "puppeteer-core";
import { type LabRow, printRows } from "./lab.ts";
import { median } from "./statistics.ts";

type Shape = "dot" | "mermaid" | "stg" | "wfcommons" | "chain" | "padded";

const CASES: { name: string; shape: Shape; tasks: number; samples: number }[] = [
  { name: "100,000 tasks in DOT", shape: "dot", tasks: 100_000, samples: 5 },
  { name: "100,000 tasks in Mermaid", shape: "mermaid", tasks: 100_000, samples: 3 },
  { name: "100,000 tasks in STG", shape: "stg", tasks: 100_000, samples: 3 },
  { name: "100,000 tasks in WfCommons", shape: "wfcommons", tasks: 100_000, samples: 3 },
  { name: "a chain of 1,000,000", shape: "chain", tasks: 1_000_000, samples: 1 },
  { name: "a file of 64 MiB", shape: "padded", tasks: 100_000, samples: 1 },
];

export async function measureGraphs(page: Page, site: string, browser: string): Promise<LabRow[]> {
  console.error(`${browser}: task graphs`);
  const rows: LabRow[] = [];
  const add = (measure: string, samples: number[]) =>
    rows.push({ measure, browser, unit: "ms", median: median(samples), samples });

  await page.goto("about:blank");
  await page.goto(`${site}#/labs/graphs`);
  await page.waitForSelector("[data-testid=graph][data-picture]");
  for (const { name, shape, tasks, samples } of CASES) {
    const loads = [];
    // One task fewer each time, so that nothing is cached.
    for (let turn = 0; turn < samples; turn++) {
      loads.push(await page.evaluate(dropAndWait, shape, tasks - turn));
    }
    add(`drop to schedule, ${name}`, loads);
  }
  // The last graph would otherwise open again with the next visit.
  await page.evaluate(() => localStorage.removeItem("spanlab.lab.graphs"));
  printRows(`Task graphs in ${browser}`, rows);
  return rows;
}

/** It runs in the page. Each task but those of the first layer waits for two of the layer before. */
async function dropAndWait(shape: Shape, tasks: number) {
  const WIDTH = 250;
  const all = Array.from({ length: tasks }, (_, task) => task);
  const cost = (task: number) => (shape === "chain" ? 1 : 1 + ((task * 7) % 13));
  const before = (task: number) =>
    task < WIDTH ? [] : [task - WIDTH, task - (task % WIDTH) - 1 - ((task * 31) % WIDTH)];
  const lines = (line: (task: number) => string) => all.map(line).join("\n");
  const edges = (task: number, arrow: string) =>
    before(task).map((other) => `t${other} ${arrow} t${task}\n`);
  const dot = () =>
    `digraph {\n${lines((task) => `t${task} [cost=${cost(task)}]\n${edges(task, "->").join("")}`)}}`;
  const texts: Record<Shape, () => string> = {
    dot,
    padded: () => `${dot()}\n`.padEnd(64 << 20, "// A comment that fills the file.\n"),
    chain: () => `digraph { ${all.map((task) => `t${task}`).join(" -> ")} }`,
    mermaid: () =>
      `graph TD\n${lines((task) => `t${task}["t${task} (${cost(task)})"]\n${edges(task, "-->").join("")}`)}`,
    stg: () =>
      `${tasks}\n${lines((task) => [task, cost(task), before(task).length, ...before(task)].join(" "))}`,
    wfcommons: () => {
      const describe = (task: number) => ({
        id: `t${task}`,
        parents: before(task).map((it) => `t${it}`),
      });
      const time = (task: number) => ({ id: `t${task}`, runtimeInSeconds: cost(task) });
      const [specification, execution] = [{ tasks: all.map(describe) }, { tasks: all.map(time) }];
      return JSON.stringify({ workflow: { specification, execution } });
    },
  };
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([texts[shape]()], "graph"));
  const work = all.reduce((sum, task) => sum + cost(task), 0);
  const graph = () => document.querySelector<HTMLElement>("[data-testid=graph]")?.dataset.picture;
  const shownWork = () =>
    Number(document.querySelector("[data-metric=Work]")?.textContent?.replace(/\D/g, ""));

  const [earlier, start] = [graph(), performance.now()];
  dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  while (graph() === earlier || shownWork() !== work) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    if (performance.now() - start > 120_000)
      throw new Error(`the ${shape} graph was never scheduled`);
  }
  return performance.now() - start;
}
