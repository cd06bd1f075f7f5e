// Playwright's `test`, with the page objects. An uncaught error in the page fails any test.

import { test as base, expect } from "@playwright/test";
import { CoursePage } from "../pages/course.ts";
import { LabPage } from "../pages/lab.ts";
import { SharingPage } from "../pages/sharing.ts";

export const test = base.extend<{ lab: LabPage; course: CoursePage; sharing: SharingPage }>({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
  lab: ({ page }, use) => use(new LabPage(page)),
  course: ({ page }, use) => use(new CoursePage(page)),
  sharing: ({ page }, use) => use(new SharingPage(page)),
});

export { expect };
