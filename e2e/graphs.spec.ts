import { GraphsPage } from "./pages/graphs.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

const MERMAID = `Notes
\`\`\`mermaid
flowchart LR
  a["<script> (1.5 s)"] --> b["=1+1 (2 s)"] & c["größe (4 s)"]
\`\`\``;

test("a pasted graph is scheduled, run and exported, and its names stay text", async ({ page }) => {
  const graphs = new GraphsPage(page);
  await graphs.open();
  await graphs.paste(MERMAID);
  await expect(graphs.figure("Work")).toHaveText("7.5 s");
  await expect(graphs.figure("Span")).toHaveText("5.5 s");
  await expect(graphs.account).toContainText("the numbers that end the labels");
  await graphs.pick(0);
  await expect(graphs.advice).toContainText("<script>");
  expect(await seriousViolations(page)).toEqual([]);

  await graphs.button("Run on workers").click();
  await expect(graphs.caption).toContainText("Measured on 3 real workers");
  const trace = JSON.parse(String(await graphs.download("Trace for Perfetto")));
  const slices: { name: string; dur: number }[] = trace.traceEvents.filter(
    (event: { cat?: string }) => event.cat === "strand",
  );
  expect(slices.map((slice) => slice.name).sort()).toEqual(["<script>", "=1+1", "größe"]);
  // The span is scaled to 1.5 s, and no task ends early.
  expect(slices.find((slice) => slice.name === "größe")?.dur).toBeGreaterThan(1.08e6);

  const svg = String(await graphs.download("Picture (SVG)"));
  expect(svg).toContain("&lt;script&gt; · 1.5 s");
  expect(String((await graphs.download("Picture (PNG)")).subarray(1, 4))).toBe("PNG");
  const dot = await graphs.download("Graph (DOT)");
  await graphs.openFile(Buffer.from(`\ufeff${dot}`, "utf16le"));
  await expect(graphs.account).toContainText("Graphviz DOT");
  await expect(graphs.figure("Work")).toHaveText("7.5 s");
});

test("a graph is drawn by keyboard, refuses a cycle, and is undone", async ({ page }) => {
  const graphs = new GraphsPage(page);
  await graphs.open();
  await graphs.button("New").click();
  await expect(graphs.figure("Work")).toHaveText("1");
  await graphs.button("Add task").click();
  await expect(graphs.field("Name")).toHaveValue("B");
  await graphs.field("Cost").fill("2.5");
  await page.keyboard.press("Enter");
  await expect(graphs.figure("Work")).toHaveText("3.5");
  await expect(graphs.figure("Span")).toHaveText("2.5");

  await graphs.button("Add edge").click();
  await graphs.pick(0);
  await expect(graphs.text).toHaveValue(/B -> A/);
  await expect(graphs.figure("Span")).toHaveText("3.5");
  await graphs.pick(1);
  await page.keyboard.press("e");
  await graphs.pick(0);
  await expect(graphs.advice).toContainText("cycle: A → B → A");

  await page.keyboard.press("Delete");
  await expect(graphs.figure("Work")).toHaveText("2.5");
  await page.keyboard.press("Control+z");
  await expect(graphs.figure("Span")).toHaveText("3.5");
  await graphs.text.fill("digraph {\n a\n b [cost=-1]\n}");
  await expect(graphs.problem).toContainText("line 3");

  await graphs.button("Reset").click();
  await expect(graphs.figure("Work")).toHaveText("180 min");
  await graphs.pick(0);
  await graphs.field("Cost").fill("30 min");
  await page.keyboard.press("Enter");
  await expect(graphs.figure("Work")).toHaveText("190 min");
  await graphs.button("Reset").click();
  await expect(graphs.figure("Work")).toHaveText("180 min");
  await expect(graphs.field("Name")).toBeDisabled();
});

test("a graph too large for a draft survives a reload, and its folds open", async ({ page }) => {
  const graphs = new GraphsPage(page);
  await graphs.open();
  const tasks = Array.from({ length: 20_000 }, (_, task) => `t${task}`);
  await graphs.openFile(Buffer.from(`digraph { ${tasks.join(" -> ")} }`));
  await expect(graphs.figure("Span")).toHaveText("20,000");
  // A long text is stored in the background.
  const isStored = async () => {
    const [name] = await caches.keys();
    return name !== undefined && (await (await caches.open(name)).keys()).length > 0;
  };
  await expect.poll(() => page.evaluate(isStored)).toBe(true);
  await page.reload();
  await expect(graphs.figure("Span")).toHaveText("20,000");
  await expect(graphs.canvas).toHaveAccessibleName(/20,000 strands/);
  await graphs.pick(1);
  await expect(graphs.canvas).toHaveClass(/zoomed/);
});

test("a long graph is edited, exported and run whole", async ({ page }) => {
  const graphs = new GraphsPage(page);
  await graphs.open();
  // The names are long, so that the edited text is too, and a letter lies across the end of its start.
  const tasks = Array.from({ length: 1500 }, (_, task) => `"${"→".repeat(40)}${task}"`);
  await graphs.openFile(Buffer.from(`digraph long_one { ${tasks.join(" -> ")} }`));
  await expect(graphs.figure("Work")).toHaveText("1,500");
  await expect(graphs.text).toHaveValue(/→…$/);
  await graphs.button("Add task").click();
  await expect(graphs.figure("Work")).toHaveText("1,501");
  expect((await graphs.download("Graph (DOT)")).toString()).toContain("→1499");
  await graphs.button("Run on workers").click();
  await expect(graphs.caption).toContainText("Measured", { timeout: 30_000 });
});

test("the Lab exports its graph, and its picker leads here", async ({ lab, page }) => {
  const graphs = new GraphsPage(page);
  await lab.open("fib");
  const work = await page.getByTestId("work").textContent();
  const dot = await graphs.download("Graph (DOT)");
  await page.getByRole("combobox", { name: "Example" }).selectOption("Your own task graph");
  await expect(graphs.figure("Work")).toHaveText("180 min");
  await graphs.openFile(dot);
  await expect(graphs.figure("Work")).toHaveText(Number(work).toLocaleString("en"));
});
