// Tests in this folder run in Firefox as well. Playwright cannot drive a stock one, so here it only
// runs the tests, and Puppeteer drives the browser. An uncaught error in the page fails any test.

import { test as base, expect } from "@playwright/test";
import type { Browser, BrowserContext, Page } from "puppeteer-core";
import { launch } from "../../bench/driver/browsers.ts";
import { EDITOR, OUTPUT, Tab } from "../../bench/driver/tab.ts";
import { PlainHost } from "../support/host.ts";
import { printing } from "../support/programs.ts";

interface Fixtures {
  host: PlainHost;
  /** With storage of its own. */
  profile: BrowserContext;
  view: Page;
  tab: Tab;
}

export const test = base.extend<Fixtures, { stock: Browser }>({
  stock: [
    async ({ browserName }, use) => {
      const browser = await launch(browserName, { isStill: true });
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  host: async ({ baseURL }, use) => {
    const host = new PlainHost(baseURL ?? "");
    await host.start();
    await use(host);
    host.stop();
  },
  profile: async ({ stock }, use) => {
    const profile = await stock.createBrowserContext();
    await use(profile);
    await profile.close();
  },
  view: async ({ profile }, use) => {
    const [view, errors] = [await profile.newPage(), [] as string[]];
    view.on("pageerror", (error) => errors.push(String(error)));
    await use(view);
    expect(errors).toEqual([]);
  },
  tab: ({ view }, use) => use(new Tab(view.mainFrame())),
});

/** The draft is as it was, and another program runs, in the analysis and on real workers. */
export async function expectRecovery(tab: Tab, partOfDraft: string): Promise<void> {
  await tab.see(EDITOR, partOfDraft);
  await tab.paste(printing("mended"));
  await tab.see(OUTPUT, /^mended\n$/);
  await tab.recordOnWorkers();
  await tab.see(OUTPUT, /^mended\n$/);
}

export { expect };
