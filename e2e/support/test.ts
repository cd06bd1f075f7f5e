// Playwright's `test`, with the page objects. An uncaught error in the page fails any test.

import { test as base, expect } from "@playwright/test";
import { LabPage } from "../pages/lab.ts";

export const test = base.extend<{ lab: LabPage }>({
  lab: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new LabPage(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
