// The Lab's sliders, fields and tabs, and the frame around it.

import { expect, test } from "./support/test.ts";

test("a wide slider is logarithmic to the pointer, and plain to the keyboard", async ({
  lab,
  page,
}) => {
  await lab.open("fib");
  const workers = lab.slider("Workers (P)");
  await workers.click();
  await expect(workers).toHaveValue("8");
  await page.keyboard.press("ArrowRight");
  await expect(workers).toHaveValue("9");
  await page.keyboard.press("PageUp");
  await expect(page.getByTestId("run-caption")).toContainText("18 simulated workers");
});

test("Grain is disabled, with the reason, only where it is ignored", async ({ lab }) => {
  await lab.open("fib");
  await expect(lab.slider("Grain")).toBeDisabled();
  await expect(lab.slider("Grain")).toHaveAccessibleDescription(/ignores the grain/);
  await lab.open("skewed");
  await expect(lab.slider("Grain")).toBeEnabled();
});

test("editing a slider's line overrules the slider", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.slide("N", 7);
  await expect(lab.output).toHaveText("fib(7) = 13");
  await lab.editor.locator('[data-note="runs as 7"]').click({ position: { x: 12, y: 8 } });
  await page.keyboard.press("Home");
  for (const _ of "#define N 5") await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("6");
  await expect(lab.output).toHaveText("fib(6) = 8");
  await expect(lab.slider("N")).toHaveValue("6");
});

test("arguments and standard input reach the program", async ({ lab, page }) => {
  await lab.open("own");
  await lab.paste(`#include <stdio.h>
int main(int argc, char **argv) {
  if (argc == 3) printf("%s|%s|%c", argv[1], argv[2], getchar());
}`);
  await lab.button("More").click();
  await page.getByRole("textbox", { name: "Arguments", exact: true }).fill("one 'and two'");
  await page.getByRole("textbox", { name: "Standard input" }).fill("x");
  await expect(lab.output).toHaveText("one|and two|x");
  await page.keyboard.press("Escape");
  await expect(lab.button("More")).toBeFocused();
  await expect(lab.button("More")).toHaveAttribute("aria-expanded", "false");
});

test("the editor is no keyboard trap", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.editor.focus();
  await page.keyboard.press("Tab");
  await expect(lab.editor).not.toBeFocused();
  await lab.editor.click();
  await page.keyboard.press("Tab");
  await expect(lab.editor).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(lab.editor).not.toBeFocused();
});

test("a running line carries its worker's number", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.button("Step").click();
  await expect(page.locator(".worker-gutter .worker-badge")).toHaveText(["0"]);
});

test("a self-test is graded from the values on screen", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.slide("N", 4);
  await lab.tab("Speedup").focus();
  await page.keyboard.press("End");
  const question = page.locator(".question", { hasText: "best speedup that fib(4)" });
  for (const [answer, verdict] of Object.entries({ "8/17": "Not yet", "17/8": "Right" })) {
    await question.getByRole("textbox").fill(answer);
    await page.keyboard.press("Enter");
    await expect(question.getByRole("status")).toContainText(verdict);
  }
});

test("a measurement never passes for that of an edited program", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.button("Run on workers").click();
  await expect(lab.figure("measured-speedup")).toBeVisible();
  await expect(lab.progress).toBeHidden();
  await lab.editor.focus();
  await page.keyboard.insertText("// edited\n");
  await expect(lab.tab("Simulated")).toHaveAttribute("aria-selected", "true");
  for (const id of ["measured-steals", "measured-speedup", "timings"]) {
    await expect(page.getByTestId(id)).toHaveCount(0);
  }
  await lab.tab("Measured").click();
  await expect(page.getByTestId("outdated")).toHaveText("Measured before your last change");
});

test("the theme follows the system until the reader picks the other", async ({ lab, page }) => {
  const root = page.locator("html");
  await lab.open("fib");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(root).toHaveAttribute("data-theme", "dark");
  await lab.button("Use the light theme").click();
  await page.reload();
  await expect(root).toHaveAttribute("data-theme", "light");
});

test("an unknown address says so, and leads back", async ({ lab, page }) => {
  await lab.open("fib");
  await page.goto("./#/lab/nothing");
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  await page.getByRole("link", { name: "Open the Lab" }).click();
  await lab.waitUntilDrawn();
});

test("a reset puts the sliders back, and leaves the draft", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.editor.focus();
  await page.keyboard.insertText("// mine\n");
  await lab.slide("N", 7);
  await lab.button("More").click();
  await lab.button("Reset sliders and settings").click();
  await expect(lab.output).toHaveText("fib(5) = 5");
  await expect(lab.editor).toContainText("// mine");
});

test("a program without a self-test says so", async ({ lab, page }) => {
  await lab.open("own");
  await lab.tab("Self-test").click();
  await expect(page.getByText("There are no questions for this program")).toBeVisible();
});
