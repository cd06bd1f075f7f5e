import { mainDoing, printing, TUTORIAL_FIB } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

test("a tutorial's fib.c runs unchanged, simulated and on workers", async ({ lab }) => {
  await lab.open("fib");
  await lab.redrawn(() => lab.paste(TUTORIAL_FIB));
  await expect(lab.output).toHaveText("Fibonacci of 10 is 55");
  expect(await lab.value("work")).toBeGreaterThan(5 * (await lab.value("span")));
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("Fibonacci of 10 is 55");
});

test("an error is marked in place, and the last good picture stays", async ({ lab }) => {
  await lab.open("fib");
  const work = await lab.value("work");
  await lab.paste(mainDoing("return missing;"));
  await expect(lab.problems).toContainText("missing");
  await expect(lab.errorMarks).toHaveText("missing");
  expect(await lab.value("work")).toBe(work);
});

test("a draft survives a reload", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.redrawn(() => lab.paste(printing("still here")));
  await page.reload();
  await expect(lab.editor).toContainText("still here");
  await expect(lab.output).toHaveText("still here");
});

test("a program's output stays text", async ({ lab }) => {
  await lab.open("fib");
  await lab.paste(printing("<b>bold</b>"));
  await expect(lab.output).toHaveText("<b>bold</b>");
});

test("typed code is indented by its blocks, and not by its directives", async ({ lab, page }) => {
  const lines = [
    "#define N 4",
    "void clear(int *a) {",
    "  cilk_for (int i = 0; i < N; i++)",
    "    a[i] = 0;",
    "  return;",
    "}",
  ];
  await lab.open("fib");
  await lab.paste(lines[0] ?? "");
  // The editor closes the brace by itself.
  for (const line of lines.slice(1, -1)) await page.keyboard.type(`\n${line.trim()}`);
  expect(await lab.editor.locator(".cm-line").allTextContents()).toEqual(lines);
  await expect(lab.editor.locator(".code-cilk")).toHaveText("cilk_for");
});

test("a typed closing brace is not doubled, and a missing one is added", async ({ lab, page }) => {
  const lines = ["// Braces", "void wait(int n) {", "  while (n) {", "    n--;", "  }", "}"];
  const shown = () => lab.editor.locator(".cm-line").allTextContents();
  await lab.open("fib");
  await lab.paste(lines[0] ?? "");
  for (const line of lines.slice(1)) await page.keyboard.type(`\n${line.trim()}`);
  expect(await shown()).toEqual(lines);

  for (const key of ["ArrowUp", "End", "Backspace", "}"]) await page.keyboard.press(key);
  expect(await shown()).toEqual(lines);
});
