import { linkTo, sidesOf } from "./pages/sharing.ts";
import { expect, test } from "./support/test.ts";

const file = (name: string, text: string) => ({ name, text });
const ECHO = {
  example: "fib",
  files: [
    file(
      "main.c",
      `#include <stdio.h>
#include <cilk/cilk.h>
#include "word.h"
#define N 4 // slider 1..64
int main(int argc, char **argv) {
  cilk_for (int i = 0; i < N; i++) {}
  printf("%s %d %s %c", WORD, N, argv[2], getchar());
}`,
    ),
    file("word.h", '#define WORD "old"\n'),
  ],
  sliders: { N: 12 },
  grain: 2,
  arguments: ["one", "two words"],
  timed_arguments: "9",
  stdin: "x",
  cost: "unit",
  policy: "queue",
  workers: 3,
  seed: 7,
  spawn_cost: 1,
  steal_cost: 2,
  chart: "amdahl",
  step: 5,
};

test("a copied link restores the picture, folds and step", async ({ lab, sharing, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("fib");
  await lab.slide("N", 18);
  await lab.slide("Workers (P)", 3);
  await lab.choose("Policy", /child/i);
  await lab.openFold();
  for (let step = 0; step < 9; step++) await lab.button("Step").click();
  await lab.expectPosition(9);
  const { narration, workers } = await lab.picture();
  const picture = await lab.graph.getAttribute("data-picture");

  await sharing.openDialog();
  await lab.button("Copy link").click();
  await expect(sharing.dialog).toContainText("Copied");
  await sharing.openAfresh(await page.evaluate(() => navigator.clipboard.readText()));
  await lab.waitUntilDrawn();
  await lab.expectPosition(9);
  await expect(lab.button("Close fold")).toBeVisible();
  await expect(lab.graph).toHaveAttribute("data-picture", picture ?? "");
  expect(await lab.picture()).toMatchObject({ narration, workers });
});

test("a link brings its own text of an example, and every setting", async ({ lab, sharing }) => {
  await sharing.openAfresh(linkTo(ECHO));
  await expect(lab.output).toContainText("old 12 two words x");
  await lab.expectPosition(5);
  await expect(lab.tab("Amdahl")).toHaveAttribute("aria-selected", "true");
  expect(sidesOf(await sharing.link())).toEqual([ECHO]);
});

test("a link opens on the tool that was open", async ({ lab, sharing }) => {
  await lab.open("fib");
  await lab.tab("Scalability").click();
  await sharing.openAfresh(await sharing.link());
  await expect(lab.tab("Scalability")).toHaveAttribute("aria-selected", "true");
});

test("edits to a link outlive a reload, and touch no draft", async ({ lab, sharing, page }) => {
  await lab.open("fib");
  const link = await sharing.link();
  await lab.editor.click();
  await page.keyboard.insertText("/* mine */");

  await page.goto(link);
  await expect(lab.editor).not.toContainText("/* mine */");
  await lab.waitUntilDrawn();
  await lab.editor.click();
  await page.keyboard.insertText("/* on top */");
  await expect.poll(() => JSON.stringify(sidesOf(page.url()))).toContain("on top");
  await page.goto(link);
  await expect(lab.editor).not.toContainText("/* on top */");
  await page.goBack();
  await page.reload();
  await expect(lab.editor).toContainText("/* on top */");
  await lab.editor.click();
  await page.keyboard.type("quickly");
  await page.reload();
  await expect(lab.editor).toContainText("quickly");

  await lab.open("fib");
  await expect(lab.editor).toContainText("/* mine */");
  await expect(lab.editor).not.toContainText("/* on top */");
});

test("a bad link is explained, and overwrites nothing", async ({ lab, page }) => {
  await lab.open("fib");
  await lab.paste("int main(void) { return 0; } // mine");
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await expect.poll(stored).toContain("mine");
  const [before, link] = [await stored(), linkTo(ECHO)];
  const changed = link.at(-3) === "A" ? "B" : "A";
  for (const [address, message] of [
    [link.slice(0, -20), "end of the link is missing"],
    [link.slice(0, -3) + changed + link.slice(-2), "damaged"],
    [link.replace("/1.", "/2."), "newer Spanlab"],
    [linkTo({ ...ECHO, stdin: " ".repeat(5 << 20) }), "at most 4 MiB"],
    [linkTo({ ...ECHO, workers: 0 }), "0 workers"],
  ] as const) {
    await page.goto(address);
    await expect(lab.alert).toContainText(message);
  }
  expect(await stored()).toBe(before);
});
