import { readFile } from "node:fs/promises";
import { button, CoursePage } from "./pages/course.ts";
import { expect, test } from "./support/test.ts";

const CHAPTER = "work-and-span";

const solveFirst = (course: CoursePage) => course.choose("thousand-workers", /^8 steps/);
const solveLast = (course: CoursePage) => course.choose("fill-the-cores", /well below/);

test("two tabs keep each other's work", async ({ course, context, page }) => {
  const other = new CoursePage(await context.newPage());
  await Promise.all([course.open(CHAPTER), other.open(CHAPTER)]);
  await Promise.all([solveFirst(course), solveLast(other)]);
  await expect(course.tally).toHaveText(/^2 of/);
  await expect(other.tally).toHaveText(/^2 of/);
  await other.page.close();
  await page.reload();
  await expect(course.tally).toHaveText(/^2 of/);
});

test("an export is merged into later work, and a bad file changes nothing", async ({
  course,
  page,
}) => {
  await course.open(CHAPTER);
  await solveFirst(course);
  await course.openContents();
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  const exported = await readFile(await (await download).path(), "utf8");
  await button(page, "Start over").dblclick();
  expect(await course.storedProgress(), "after a double click").toContain("thousand-workers");
  await button(page, "Start over").click();
  await button(page, "Yes, erase my progress").click();
  await course.open(CHAPTER);
  await solveLast(course);
  await expect(course.tally).toHaveText(/^1 of/);

  await course.openContents();
  const before = await course.storedProgress();
  for (const [file, message] of [
    [exported.slice(0, -40), "it is damaged at line"],
    [exported.replace('"version": 1', '"version": 2'), "it comes from a newer Spanlab"],
    ["<html>", "it is not a Spanlab progress file"],
  ] as const) {
    await course.importProgress(file);
    await expect(course.importOutcome).toContainText(message);
    expect(await course.storedProgress()).toBe(before);
  }
  await course.importProgress(exported);
  await expect(course.importOutcome).toContainText("1 of them new here");
  await course.open(CHAPTER);
  await expect(course.tally).toHaveText(/^2 of/);
});

test("stored progress that cannot be read is left alone", async ({ course, page }) => {
  const newer = '{"version":2,"value":{}}';
  await page.addInitScript((text) => localStorage.setItem("spanlab.progress", text), newer);
  await course.open(CHAPTER);
  await solveFirst(course);
  await expect(course.tally).toHaveText(/^1 of/);
  await expect(page.locator(".storage-notice")).toContainText("could not be read");
  expect(await course.storedProgress()).toBe(newer);
  await button(page, "Replace it").click();
  await expect(page.locator(".storage-notice")).toHaveCount(0);
  expect(await course.storedProgress()).toContain("thousand-workers");
});

const BROKEN_STORAGE = {
  "storage is full": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
  "blocks storage": () => {
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

for (const [notice, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`the course goes on after the notice "${notice}"`, async ({ course, page }) => {
    await page.addInitScript(breakStorage);
    await course.open(CHAPTER);
    await solveFirst(course);
    await expect(course.tally).toHaveText(/^1 of/);
    await expect(page.locator(".storage-notice")).toContainText(notice);
  });
}
