// Playwright's `test`, with the page objects. An uncaught error in the page fails any test.

import { test as base, expect } from "@playwright/test";
import { CoursePage } from "../pages/course.ts";
import { LabPage } from "../pages/lab.ts";
import { SharingPage } from "../pages/sharing.ts";
import { ToolsPage } from "../pages/tools.ts";
import { PlainHost } from "./host.ts";

export const test = base.extend<{
  lab: LabPage;
  tools: ToolsPage;
  course: CoursePage;
  sharing: SharingPage;
  /** The address of the site in a folder, on a host that does not isolate it. */
  plainSite: string;
}>({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
  lab: ({ page }, use) => use(new LabPage(page)),
  tools: ({ page }, use) => use(new ToolsPage(page)),
  course: ({ page }, use) => use(new CoursePage(page)),
  sharing: ({ page }, use) => use(new SharingPage(page)),
  plainSite: async ({ baseURL }, use) => {
    const host = new PlainHost(baseURL ?? "");
    await host.start();
    await use(host.url);
    host.stop();
  },
});

export { expect };
