// The site on a host that sends no isolation headers, where the service worker has to help.

import { OUTPUT, Tab, until } from "../../bench/driver/tab.ts";
import type { PlainHost } from "../support/host.ts";
import { printing } from "../support/programs.ts";
import { expect, test } from "./test.ts";

test.skip(
  ({ browserName }) => browserName === "chromium",
  "Under Puppeteer these stall in Chromium, which has ../hosting.spec.ts.",
);

function isIsolated(tab: Tab): Promise<boolean> {
  return tab.frame.evaluate(() => crossOriginIsolated);
}

/** A page counts the loads of its tab. */
function loads(tab: Tab): Promise<number> {
  return tab.frame.evaluate(() => Number(sessionStorage.loads));
}

async function open(tab: Tab, host: PlainHost, example: string): Promise<void> {
  // The page may reload before it has loaded.
  await tab.frame.evaluate((address) => location.assign(address), `${host.url}#/lab/${example}`);
  await tab.waitUntilDrawn();
}

function waitUntilCached(tab: Tab): Promise<void> {
  const isCached = async () => {
    const folder = document.querySelector("meta[name=spanlab-assets]")?.getAttribute("content");
    return Boolean(await caches.match(`${folder}files.json`));
  };
  return until("the release to be cached", () => tab.frame.evaluate(isCached), Boolean);
}

test.beforeEach(({ view }) =>
  view.evaluateOnNewDocument(() => {
    if (location.hash) sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
  }),
);

test("one reload gives real workers, and all of it then works offline", async ({
  host,
  view,
  tab,
}) => {
  const origins = new Set<string>();
  view.on("request", (request) => origins.add(new URL(request.url()).origin));
  await open(tab, host, "skewed");
  expect([await isIsolated(tab), await loads(tab)]).toEqual([true, 2]);
  await waitUntilCached(tab);

  host.stop();
  await view.reload();
  await tab.waitUntilDrawn();
  await tab.recordOnWorkers();
  await tab.see("[data-testid=measured-steals]", /^[1-9]/);
  await tab.visit("learn/work-stealing");
  await tab.see("[data-testid=chapter-ending]");
  await tab.visit("machine");
  await tab.see("h1", /machine/i);
  // An icon is a `data:` address, which has no origin.
  origins.delete("null");
  expect([...origins]).toEqual([new URL(host.url).origin]);
});

test("an open tab keeps its release, and a reload takes only the new one", async ({
  host,
  view,
  tab,
}) => {
  await open(tab, host, "fib");
  await tab.paste(printing("my draft"));
  await waitUntilCached(tab);

  host.release = "next";
  await tab.recordOnWorkers();
  await tab.see(OUTPUT, "my draft");

  await view.reload();
  await tab.see(OUTPUT, "my draft");
  const fetched = await view.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  const folders = fetched.flatMap((address) => /assets-[^/]*/.exec(address) ?? []);
  expect([...new Set(folders)]).toEqual([expect.stringMatching(/^assets-next/)]);
});

test("a reload that brings no isolation is not repeated", async ({ host, tab }) => {
  host.serviceWorker = "";
  await open(tab, host, "fib");
  expect([await isIsolated(tab), await loads(tab)]).toEqual([false, 2]);
  await tab.recordOnWorkers();
  await tab.see(OUTPUT, "fib(5) = 5");
});

for (const hasServiceWorker of [true, false]) {
  const how = hasServiceWorker ? "with" : "without";
  test(`in a frame on another site, ${how} a service worker, it runs`, async ({
    host,
    profile,
    view,
  }) => {
    if (!hasServiceWorker) host.drops = /service-worker/;
    await view.goto(host.framing("#/lab/fib"));
    const inner = () => new Tab(view.frames()[1] ?? view.mainFrame());
    await until(
      "the frame",
      () =>
        inner()
          .text(".cm-content")
          .catch(() => undefined),
      Boolean,
    );
    const tab = inner();
    await tab.paste(printing("framed"));
    await tab.see(OUTPUT, "framed");
    await tab.recordOnWorkers();

    expect(await isIsolated(tab)).toBe(false);
    await tab.see(".frame-notice", "Open Spanlab in a new tab");
    await view.frames()[1]?.click(".frame-notice a");
    const addresses = async () => (await profile.pages()).map((page) => page.url());
    await expect.poll(addresses).toContain(`${host.url}#/lab/fib`);
  });
}
