import { readFile } from "node:fs/promises";
import { linkTo } from "./pages/sharing.ts";
import { seriousViolations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a clicker drives a presentation, which a link opens", async ({ lab, sharing, page }) => {
  await lab.open("fib");
  const typeSize = () => lab.narration.evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  const usualSize = await typeSize();
  await lab.button("Present").click();
  await expect(lab.editor).toBeHidden();
  expect(await typeSize()).toBeGreaterThan(1.5 * usualSize);
  for (const key of ["PageDown", "ArrowRight", "ArrowDown", "PageDown", "PageUp"]) {
    await page.keyboard.press(key);
  }
  await lab.expectPosition(3);
  await page.keyboard.press("c");
  await expect(lab.editor).toBeVisible();
  await lab.slider("Workers (P)").focus();
  await page.keyboard.press("PageDown");
  await lab.expectPosition(4);
  await page.keyboard.press("Escape");
  await expect(lab.button("Present")).toBeFocused();

  await sharing.openAfresh(await sharing.link({ presents: true }));
  await expect(sharing.presenting).toBeVisible();
  await lab.expectPosition(4);
  await expect(lab.player).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(lab.editor).toBeVisible();
});

test("a topic lab is presented and embedded at its link's step", async ({ lab, sharing, page }) => {
  const player = page.locator(".stepper");
  await page.goto("./#/labs/banks");
  await player.getByRole("slider", { name: "Position" }).fill("7");
  const link = await sharing.link({ presents: true });
  await sharing.openDialog();
  const embedded = /src="(.*?)"/.exec(await sharing.take("Snippet"))?.[1] ?? "";

  await sharing.openAfresh(link);
  await expect(sharing.presenting).toBeVisible();
  await expect(player).toHaveAttribute("data-position", "7");
  for (const key of ["PageDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(player).toHaveAttribute("data-position", "9");

  await sharing.openAfresh(embedded);
  await expect(player).toHaveAttribute("data-position", "7");
  await expect(lab.button("Share")).toHaveCount(0);
});

test("a learner saves a program that came as a link", async ({ lab, page }) => {
  const text = "int main(void) { return 0; } // ½\n";
  await page.goto(linkTo({ files: [{ name: "homework.c", text }] }));
  const download = page.waitForEvent("download");
  await lab.button("Save this file").click();
  expect((await download).suggestedFilename()).toBe("homework.c");
  expect(await readFile(await (await download).path(), "utf8")).toBe(text);
});

test("two policies run on one clock, and share as one link", async ({ lab, sharing, page }) => {
  await lab.open("skewed");
  const speedup = await lab.figure("speedup").textContent();
  await lab.button("Compare").click();
  await expect(sharing.side("B").getByRole("combobox", { name: "Policy" })).toHaveValue("static");
  await expect(sharing.verdict).toContainText("A finishes first");
  await expect(sharing.metric("A", "Speedup")).toHaveText(`${speedup}×`);

  const step = page.locator(".player-count");
  for (let count = 0; count < 12; count++) await page.keyboard.press("ArrowRight");
  await expect(step).toContainText(/^12\b/);
  const link = await sharing.link();
  const narrations = await sharing.narrations();
  await page.keyboard.press("Home");
  await expect(sharing.side("A").getByTestId("narration")).not.toHaveText(narrations[0] ?? "");

  await sharing.openAfresh(link);
  await expect(step).toContainText(/^12\b/);
  await expect.poll(() => sharing.narrations()).toEqual(narrations);
});

test("two programs are compared, and outlive a reload", async ({ lab, sharing, page }) => {
  await lab.open("fib");
  await lab.button("Compare").click();
  await expect(sharing.verdict).toContainText("In the simulation");
  const [work, address] = [await sharing.metric("A", "Work").innerText(), page.url()];
  await sharing.side("B").getByRole("combobox", { name: "Program" }).selectOption("queens");
  await expect(sharing.metric("B", "Work")).not.toHaveText(work);
  const otherWork = await sharing.metric("B", "Work").innerText();
  await expect(page).not.toHaveURL(address);
  await page.reload();
  await expect(sharing.metric("B", "Work")).toHaveText(otherWork);
  await sharing.side("A").getByRole("link", { name: "Open in the Lab" }).click();
  await expect(lab.figure("work")).toHaveText(work.replaceAll(",", ""));
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the instructor's pages suit axe and a phone: ${colorScheme}`, async ({
    lab,
    sharing,
    page,
  }) => {
    const check = async () => {
      expect(await seriousViolations(page)).toEqual([]);
      expect(await sharing.scrollsSideways()).toBe(false);
    };
    const checkPresentation = async () => {
      await lab.button("Present").click();
      await check();
      await page.keyboard.press("Escape");
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 844 });
    await lab.open("fib");
    await sharing.openDialog();
    await check();
    const embedded = (await sharing.take("Link")).replace("#/link/", "#/embed/run/");
    await checkPresentation();
    await lab.button("Compare").click();
    await expect(sharing.verdict).toContainText("In the simulation");
    await check();
    await checkPresentation();
    await page.goto(embedded);
    await expect(lab.graph).toHaveAttribute("data-picture");
    await check();
    await page.goto("./#/link/1.cut");
    await expect(lab.alert).toBeVisible();
    await check();
  });
}
