// What a browser has stored outlives a release, and two tabs lose nothing of each other's.

import { readFileSync } from "node:fs";
import { GraphsPage } from "./pages/graphs.ts";
import { LabPage } from "./pages/lab.ts";
import { MachinePage } from "./pages/machine.ts";
import { printing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

interface Stored {
  localStorage: Record<string, string>;
  caches: Record<string, Record<string, string>>;
}

// Never change the sample: readers have the like in their browsers.
test("all that version 1 stored still opens", async ({ course, lab, page }) => {
  const sample = readFileSync(new URL("samples/storage-version-1.json", import.meta.url), "utf8");
  // A script has the site's origin.
  await page.goto("./service-worker.js");
  await page.evaluate(async (stored: Stored) => {
    Object.assign(localStorage, stored.localStorage);
    for (const [name, texts] of Object.entries(stored.caches)) {
      const cache = await caches.open(name);
      for (const [path, text] of Object.entries(texts)) await cache.put(path, new Response(text));
    }
  }, JSON.parse(sample));

  await lab.open("own");
  await expect(lab.output).toHaveText("naïve, two words, x");
  await lab.button("More").click();
  await expect(page.getByRole("textbox", { name: "Arguments for timed runs" })).toHaveValue("1 2");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.goto("./#/labs/banks");
  await expect(lab.slider("Banks")).toHaveValue("9");
  const [graphs, machine] = [new GraphsPage(page), new MachinePage(page)];
  await graphs.open();
  await expect(graphs.figure("Span")).toHaveText("3");
  await machine.open();
  await expect(machine.figure("Memory bandwidth on all cores")).toHaveText("30");
  await course.open("work-and-span");
  await expect(course.tally).toHaveText(/^1 of/);
});

test("two tabs take up each other's edits", async ({ context, lab, page }) => {
  const other = new LabPage(await context.newPage());
  await Promise.all([lab.open("fib"), other.open("fib")]);
  await lab.paste(printing("first"));
  await expect(other.output).toHaveText("first");
  await other.editor.press("ControlOrMeta+End");
  await other.page.keyboard.type("// second");
  await expect(lab.editor).toContainText(/first.*\/\/ second/);
  await other.button("Back to the original").click();
  await lab.button("Bring back my draft").click();
  await expect(other.editor).toContainText(/first.*\/\/ second/);

  await Promise.all([page, other.page].map((tab) => tab.goto("./#/labs/banks")));
  await expect(other.slider("Banks")).toHaveValue("8");
  await lab.slider("Banks").fill("5");
  await expect(other.slider("Banks")).toHaveValue("5");
});
