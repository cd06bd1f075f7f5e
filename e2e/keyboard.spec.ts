import { expect, test } from "./support/test.ts";

test("N reaches every part of a chapter, but is text in a field", async ({ course, page }) => {
  await course.open("work-and-span");
  const landmarks = page.locator(".chapter-body > [id], .chapter-body > .prose > h2");
  const parts = await landmarks.all();
  expect(parts.length).toBeGreaterThan(10);
  for (const part of parts) {
    await page.keyboard.press("n");
    await expect(part).toBeFocused();
  }
  await page.keyboard.press("Shift+N");
  await expect(landmarks.nth(parts.length - 2)).toBeFocused();
  await course.exercise("best-speedup").getByRole("textbox").focus();
  await page.keyboard.press("n");
  await expect(course.exercise("best-speedup").getByRole("textbox")).toHaveValue("n");
});

test("a button that goes leaves the focus to its neighbour", async ({ course, lab, page }) => {
  await course.openContents();
  await lab.button("Start over").press("Enter");
  await page.keyboard.press("Tab");
  await expect(lab.button("Yes, erase my progress")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(lab.button("Start over")).toBeFocused();
});

test("Tab offers to skip the header, and the keys are named", async ({ lab, page }) => {
  await lab.open("fib");
  await page.keyboard.press("Tab");
  await expect(lab.button("Skip to the page")).toBeInViewport();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("combobox", { name: "Example" })).toBeFocused();
  await lab.graph.getByRole("application").focus();
  await expect(page.locator(".key-hints")).toContainText("zoom");
  await lab.button("Step").click();
  await expect(page.locator(".key-hints")).toHaveCount(0);
});
