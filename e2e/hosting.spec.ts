// The site on a host that sends no isolation headers, where the service worker has to help.

import type { Page } from "@playwright/test";
import { RayonPage } from "./pages/rayon.ts";
import { PlainHost } from "./support/host.ts";
import { printing } from "./support/programs.ts";
import { test as base, expect } from "./support/test.ts";

const test = base.extend<{ host: PlainHost }>({
  host: async ({ baseURL }, use) => {
    const host = new PlainHost(baseURL ?? "");
    await host.start();
    await use(host);
    host.stop();
  },
});
test.use({ serviceWorkers: "allow" });

function countLoads(page: Page): () => number {
  let loads = 0;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) loads += 1;
  });
  return () => loads;
}

async function waitUntilCached(page: Page): Promise<void> {
  const isCached = async () => {
    const folder = document.querySelector("meta[name=spanlab-assets]")?.getAttribute("content");
    return Boolean(await caches.match(`${folder}files.json`));
  };
  await expect.poll(() => page.evaluate(isCached), { timeout: 60_000 }).toBe(true);
}

test("one reload gives real workers, and all of it then works offline", async ({
  host,
  lab,
  page,
}) => {
  const loads = countLoads(page);
  const origins = new Set<string>();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  await lab.open("skewed", host.url);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(loads()).toBe(2);
  await waitUntilCached(page);

  const site = host.url;
  host.stop();
  await page.reload();
  await lab.waitUntilDrawn();
  await lab.recordOnWorkers();
  expect(await lab.value("measured-steals")).toBeGreaterThan(0);
  await page.goto(`${site}#/learn/work-stealing`);
  await expect(page.getByTestId("chapter-ending")).toBeVisible();
  await page.goto(`${site}#/machine`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/machine/i);
  await page.goto(`${site}#/labs/rayon`);
  const race = new RayonPage(page);
  await race.slide("Runs of each", 1);
  await race.button("Race on this device").click();
  await expect(race.lead("fib")).toHaveText(/\d×/, { timeout: 60_000 });
  expect([...origins]).toEqual([new URL(site).origin]);
});

test("an open tab keeps its release, and a reload takes only the new one", async ({
  host,
  lab,
  page,
}) => {
  await lab.open("fib", host.url);
  await lab.redrawn(() => lab.paste(printing("my draft")));
  await waitUntilCached(page);

  host.release = "next";
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("my draft");

  const assets: string[] = [];
  await page.goto("about:blank");
  page.on("request", (request) => assets.push(/assets-[^/]*/.exec(request.url())?.[0] ?? ""));
  await lab.open("fib", host.url);
  await expect(lab.output).toHaveText("my draft");
  expect(new Set(assets.filter(Boolean))).toEqual(new Set([expect.stringMatching(/^assets-next/)]));
});

test("a reload that brings no isolation is not repeated", async ({ host, lab, page }) => {
  host.serviceWorker = "";
  const loads = countLoads(page);
  await lab.open("fib", host.url);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(loads()).toBe(2);
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("fib(5) = 5");
});

test("a frame that cannot be isolated offers a new tab", async ({ host, page }) => {
  host.serviceWorker = "";
  await page.goto(`${host.url}missing`);
  await page.setContent(`<iframe width="1300" height="700" src="${host.url}#/lab/queens">`);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByTestId("graph")).toHaveAttribute("data-picture");
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Open Spanlab in a new tab" }).click();
  await expect(await opened).toHaveURL(`${host.url}#/lab/queens`);
});
