import { mainDoing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

/** Line 7 has most of the work, and line 8 most of the span. */
const TWO_PHASES = mainDoing(
  `wsp_t start = wsp_getworkspan();
  #pragma cilk grainsize 1
  cilk_for (int i = 0; i < 64; i++) for (int j = 0; j < 200; j++) a[i] += j;
  for (int j = 0; j < 2000; j++) a[0] += j;
  wsp_dump(wsp_sub(wsp_getworkspan(), start), "both, timed");`,
  "#include <cilk/cilkscale.h>\nlong a[64];",
).replace("#include <stdio.h>\n", "");

test.beforeEach(async ({ lab }) => {
  await lab.open("fib");
  await lab.redrawn(() => lab.paste(TWO_PHASES));
});

test("regions are listed, and download as Cilkscale's table", async ({ lab, tools }) => {
  await lab.tab("Scalability").click();
  const rows = tools.regions;
  await expect(rows.getByRole("rowheader")).toHaveText(["both, timed", "Whole program"]);
  const work = Number((await rows.locator("td").first().innerText()).replaceAll(",", ""));

  const [header, region, whole] = (await tools.downloadCsv()).split("\n");
  expect(header).toMatch(/^tag,work \(Minstructions\),span/);
  expect(region).toContain(`"both, timed",${work / 1e6},`);
  expect(whole).toMatch(/^,/);
});

test("lines sort by span or by work, and have bars in the editor", async ({ lab, tools }) => {
  await lab.tab("Scalability").click();
  const top = tools.lines.first();
  await expect(top).toContainText("line 8");
  await lab.button("Share of work").click();
  await expect(top).toContainText("line 7");
  await top.hover();
  await expect(tools.selectedLine).toContainText("cilk_for");
  await expect(tools.bars.first()).toBeVisible();
  await lab.tab("Simulated").click();
  await expect(tools.bars).toHaveCount(0);
});

test("the speedup chart has the burdened curve", async ({ page }) => {
  await expect(page.getByText("Burdened estimate").first()).toBeVisible();
});
