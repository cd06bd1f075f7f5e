import { seriousViolations } from "./support/axe.ts";
import { EXAMPLES } from "./support/examples.ts";
import { mainDoing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

const NO_RACES = "No races for this input";
const LATE_SYNC = EXAMPLES.find(({ id }) => id === "race-sync")?.source ?? "";

test("a race is reported and marked, until it is fixed", async ({ lab }) => {
  await lab.open("race-sync");
  await expect(lab.verdict).toHaveText("1 race");
  await expect(lab.verdict).toBeInViewport();
  await expect(lab.problems).toContainText(
    "Race on left: line 19 writes it while line 21 reads it",
  );
  await lab.button("Line 19").click();
  await expect(lab.warningMarks).toHaveText([/left = cilk_spawn/, /left \+ right/]);

  await lab.paste(LATE_SYNC.replace("  long total = left", "  cilk_sync;\n  long total = left"));
  await expect(lab.verdict).toHaveText(NO_RACES);
  await expect(lab.warningMarks).toHaveCount(0);
  await lab.paste("int main(void) {");
  await expect(lab.verdict).toHaveText("Not checked for races");
});

test("the other order opens at the race, and can be stepped through", async ({ lab, tools }) => {
  await lab.open("race-sync");
  await lab.button("1 race").click();
  await expect(tools.otherOrder).toContainText("line 21 reads left before line 19 has written it");
  await expect(lab.button("B reads first")).toHaveAttribute("aria-pressed", "true");
  await expect(lab.narration).toContainText("Worker");
  const early = await lab.position();
  await lab.button("Step").click();
  await lab.expectPosition(early + 1);
  await lab.button("A writes later").click();
  await expect.poll(() => lab.position()).toBeGreaterThan(early);

  await lab.redrawn(() => lab.tab("Simulated").click());
  await expect(tools.otherOrder).toBeHidden();
});

test("an overrun that the run survives is reported, and the trace stays", async ({ lab }) => {
  await lab.open("fib");
  const overrun = "int *a = malloc(12);\n  cilk_for (int i = 0; i <= 3; i++) a[i] = i;";
  await lab.redrawn(() => lab.paste(mainDoing(overrun, "#include <stdlib.h>")));
  await expect(lab.problems).toContainText(/Line 6.*Heap overrun/);
  await expect(lab.verdict).toHaveText("A fault ended the check");
  await expect(lab.errorMarks.first()).toBeVisible();
  await expect(lab.graph).toBeVisible();
});

test("a long check shows progress, stops, and delays no picture", async ({ lab, tools }) => {
  await lab.open("fib");
  const endless = "cilk_spawn { x = 1; }\n  x = 2;\n  for (;;) x++;";
  await lab.paste(mainDoing(endless, "int x;"));
  await expect(tools.check).toContainText("operations");
  await lab.button("Stop checking").click();
  await expect(lab.verdict).toHaveText("2 races before the stop");
  await lab.button("Check again").click();
  await expect(lab.verdict).toHaveText("Checking for races…");

  await lab.redrawn(() => lab.paste(mainDoing('puts("done");')));
  await expect(lab.output).toHaveText("done");
  await expect(lab.verdict).toHaveText(NO_RACES);
});

test("a real run of a racy program says that it cannot be trusted", async ({ lab }) => {
  await lab.open("race-counter");
  await lab.recordOnWorkers();
  await expect(lab.problems).toContainText("a real run can print something else each time");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} tools`, async ({ lab, tools, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await lab.open("race-counter");
    const contents = {
      Races: tools.otherOrder,
      Scalability: tools.lines,
      Compiler: tools.ir.getByText("function main"),
    };
    for (const [tab, content] of Object.entries(contents)) {
      await lab.tab(tab).click();
      await expect(content.first()).toBeVisible();
      if (tab === "Compiler") await lab.button("Loops coarsened").click();
      expect(await seriousViolations(page)).toEqual([]);
    }
  });
}
