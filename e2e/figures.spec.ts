import type { Locator } from "@playwright/test";
import { expect, test } from "./support/test.ts";

const pixels = (figure: Locator) =>
  figure
    .locator("canvas")
    .evaluateAll((all: HTMLCanvasElement[]) => all.map((it) => it.toDataURL()));

test("the player's keys reach both ends and every steal", async ({ lab, page }) => {
  await lab.open("fib");
  await page.keyboard.press("End");
  await expect(lab.narration).toContainText("all the work is done");
  await page.keyboard.press("Home");
  await lab.expectPosition(0);
  for (let steal = await lab.value("steals"); steal > 0; steal--) {
    const before = await lab.position();
    await page.keyboard.press("s");
    await expect.poll(() => lab.position()).toBeGreaterThan(before);
    await expect(lab.narration).toContainText("steals");
  }
  const last = await lab.position();
  await page.keyboard.press("s");
  await expect.poll(() => lab.position()).toBeLessThan(last);
  await expect(lab.narration).toContainText("steals");
});

test("typing in the editor does not drive the player", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.editor.focus();
  for (const key of ["ArrowRight", "End", "Space"]) await page.keyboard.press(key);
  await expect(lab.button("Play")).toBeVisible();
  await lab.button("Step").click();
  await lab.expectPosition(1);
});

test("the player keeps its place when a slider goes and comes back", async ({ lab }) => {
  await lab.open("fib");
  const workers = Number(await lab.slider("Workers (P)").inputValue());
  await lab.slider("Position").fill("9");
  await lab.expectPosition(9);
  const before = await lab.picture();
  for (const count of [1, 64, workers]) await lab.slide("Workers (P)", count);
  await lab.expectPosition(9);
  expect(await lab.picture()).toEqual(before);
});

test("a stolen strand keeps its element from the victim's deque to the thief", async ({
  lab,
  page,
}) => {
  await lab.open("fib");
  await lab.button("Next steal").click();
  await expect(lab.narration).toContainText("steals");
  const position = await lab.position();
  await lab.button("Step back").click();
  await lab.expectPosition(position - 1);
  const head = await page.locator(".chip.queued").first().elementHandle();
  await lab.button("Step").click();
  await expect.poll(() => head?.getAttribute("class")).toContain("running");
});

test("a click on the timeline goes to that time", async ({ lab, page }) => {
  await lab.open("fib");
  const timeline = page.getByRole("img", { name: /^Timeline/ });
  const width = (await timeline.boundingBox())?.width ?? 0;
  await timeline.click({ position: { x: width / 2, y: 10 } });
  await expect.poll(() => lab.position()).toBeGreaterThan(0);
  const halfway = await lab.position();
  await timeline.click({ position: { x: width * 0.8, y: 10 } });
  await expect.poll(() => lab.position()).toBeGreaterThan(halfway);
});

test("pointing at a strand marks it in the other figures", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.slider("Position").fill("6");
  await lab.expectPosition(6);
  const timeline = page.getByRole("img", { name: /^Timeline/ });
  const [graphBefore, timelineBefore] = [await pixels(lab.graph), await pixels(timeline)];
  await page.locator(".chip.running").first().hover();
  await expect(page.locator(".chip.marked")).toHaveCount(1);
  await expect.poll(() => pixels(lab.graph)).not.toEqual(graphBefore);
  await expect.poll(() => pixels(timeline)).not.toEqual(timelineBefore);
});

test("the graph zooms and is read by keyboard, and leaves the wheel to the page", async ({
  lab,
  page,
}) => {
  await lab.open("fib");
  const fitted = await pixels(lab.graph);
  await lab.graph.getByRole("application").focus();
  await page.keyboard.press("+");
  await expect.poll(() => pixels(lab.graph)).not.toEqual(fitted);
  await page.keyboard.press("0");
  await expect.poll(() => pixels(lab.graph)).toEqual(fitted);
  await page.keyboard.press("ArrowDown");
  await expect(lab.graph).toContainText("On the critical path");
  await lab.graph.hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("a fold opens and closes", async ({ lab }) => {
  await lab.open("fib");
  await lab.slide("N", 18);
  const folded = await lab.graph.getAttribute("data-picture");
  await lab.openFold();
  await lab.button("Close fold").click();
  await expect(lab.graph).toHaveAttribute("data-picture", folded ?? "");
});

test("a chart gives the same values by slider, keyboard and table", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.slide("Workers (P)", 8);
  await lab.tab("Amdahl").click();
  await lab.slider("Serial fraction (s)").fill("100");
  await expect(page.getByText("the speedup on 8 workers is 4.71×")).toBeVisible();
  await lab.chart.focus();
  for (let workers = 1; workers <= 8; workers++) await page.keyboard.press("ArrowRight");
  await expect(lab.chart).toContainText(/Amdahl’s law\s*4\.71/);
  await lab.button("Table").click();
  await expect(page.getByRole("row", { name: "8 4.71 10 8" })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("two fingers zoom the graph, and one scrolls the page", async ({ lab, page }) => {
    await lab.open("fib");
    const view = lab.graph.getByRole("application");
    const session = await page.context().newCDPSession(page);
    const swipe = async (fingersAt: (step: number) => [number, number][]) => {
      const { x, y } = (await view.boundingBox()) ?? { x: 0, y: 0 };
      for (let step = 0; step < 8; step++) {
        await session.send("Input.dispatchTouchEvent", {
          type: step === 0 ? "touchStart" : "touchMove",
          touchPoints: fingersAt(step).map(([dx, dy], id) => ({ x: x + dx, y: y + dy, id })),
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe((step) => [
      [160 - 12 * step, 100],
      [200 + 12 * step, 100],
    ]);
    await expect(view).toHaveClass(/zoomed/);
    await lab.button("Fit the graph").tap();
    await expect(view).not.toHaveClass(/zoomed/);
    const before = await page.evaluate(() => scrollY);
    await swipe((step) => [[180, 160 - 15 * step]]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
  });
});
