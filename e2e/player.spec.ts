import { expect, test } from "./support/test.ts";

const STEPS = 14;

test("stepping back restores each picture", async ({ lab }) => {
  await lab.open("fib");
  await lab.button("Go to start").click({ force: true });
  const pictures = [];
  for (let step = 0; step < STEPS; step++) {
    await lab.expectPosition(step);
    pictures.push(await lab.picture());
    await lab.button("Step").click();
  }
  expect(new Set(pictures.map((picture) => String(picture.graph))).size).toBeGreaterThan(STEPS / 2);
  for (let step = STEPS - 1; step >= 0; step--) {
    await lab.button("Step back").click();
    await lab.expectPosition(step);
    await expect.poll(() => lab.picture()).toEqual(pictures[step]);
  }
});

test("Next steal goes to a steal", async ({ lab }) => {
  await lab.open("fib");
  await lab.button("Next steal").click();
  await expect(lab.narration).toContainText(/Worker \d+ steals/);
});

test("the keyboard steps, plays and pauses", async ({ lab, page }) => {
  await lab.open("fib");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await lab.expectPosition(2);
  await page.keyboard.press("ArrowLeft");
  await lab.expectPosition(1);
  await page.keyboard.press("Space");
  await expect.poll(() => lab.position()).toBeGreaterThan(1);
  await page.keyboard.press("Space");
  await expect(lab.button("Play")).toBeVisible();
});

test("a first visit shows something moving, and says what to try", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("./");
  await expect.poll(() => lab.position()).toBeGreaterThan(1);
  await expect(lab.suggestion).toContainText("Try this");
});
