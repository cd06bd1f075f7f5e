// Every page of the course, with everything on it opened and drawn.

import type { Page } from "@playwright/test";
import { seriousViolations } from "./support/axe.ts";
import { CHAPTERS } from "./support/chapters.ts";
import { expect, test } from "./support/test.ts";

const PHONE = { width: 390, height: 844 };

async function expectAccessible(page: Page): Promise<void> {
  expect(await seriousViolations(page), "light, on a laptop").toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await seriousViolations(page), "dark, on a laptop").toEqual([]);
  await page.setViewportSize(PHONE);
  expect(await seriousViolations(page), "dark, on a phone").toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, "the page's width on a phone").toBeLessThanOrEqual(PHONE.width);
}

for (const { id } of CHAPTERS) {
  test(`the chapter ${id} passes axe and fits a phone`, async ({ course, page }) => {
    test.slow();
    await course.open(id);
    await course.showEverything();
    await expectAccessible(page);
  });
}

for (const [address, content] of [
  ["learn", ".chapter-entry"],
  ["learn/glossary", "dt"],
  ["nowhere", ".placeholder"],
] as const) {
  test(`#/${address} passes axe and fits a phone`, async ({ course }) => {
    await course.page.goto(`./#/${address}`);
    await expect(course.page.locator(content).first()).toBeVisible();
    await expectAccessible(course.page);
  });
}
