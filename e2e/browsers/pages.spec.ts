// Every page opens, with no error, no alert, and nothing wider than the window.

import { ALERT, until } from "../../bench/driver/tab.ts";
import { CHAPTERS } from "../support/chapters.ts";
import { expect, test } from "./test.ts";

/** A figure works only while it is near the window. */
function showBusyFigure(): boolean {
  const busy = [...document.querySelectorAll(".busy")].find((it) => it.checkVisibility());
  busy?.scrollIntoView({ behavior: "instant", block: "center" });
  return busy !== undefined;
}

test.skip(({ browserName }) => browserName === "chromium", "Other tests open each page there.");

test("every page opens", async ({ host, view, tab }, info) => {
  test.setTimeout(600_000);
  const complaints: string[] = [];
  view.on("console", (message) => {
    if (["error", "warn"].includes(message.type())) complaints.push(message.text());
  });
  host.isolateByHeaders();
  await view.goto(`${host.url}#/labs`);
  await tab.see("main a[href^='#/labs/']");
  const labs = await view.$$eval("main a[href^='#/labs/']", (all) =>
    all.map((it) => it.hash.slice(2)),
  );
  const chapters = CHAPTERS.map(({ id }) => `learn/${id}`);

  for (const route of ["lab/fib", "learn", ...chapters, "learn/glossary", ...labs, "machine"]) {
    const title = await view.title();
    await tab.visit(route);
    await expect.poll(() => view.title(), { timeout: 40_000 }).not.toBe(title);
    await tab.seeNo(".page-loading");
    await tab.scrollThrough();
    await tab.seeNo(".exercise:not([data-seed])");
    await until(
      `the figures of ${route}`,
      () => view.evaluate(showBusyFigure),
      (it) => !it,
    );
    await view.screenshot({
      path: `${info.outputPath(route.replace("/", "-"))}.png`,
      fullPage: true,
    });
    expect.soft((await tab.text(`${ALERT}:not([hidden])`))?.trim(), route).toBeFalsy();
    const excess = await view.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect.soft(excess, route).toBeLessThanOrEqual(0);
  }
  expect(complaints).toEqual([]);
});
