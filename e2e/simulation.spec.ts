import { expect, test } from "./support/test.ts";

test("under unit cost fib(4) has work 17 and span 8", async ({ lab }) => {
  await lab.open("fib");
  await lab.choose("Cost of a strand", "One unit");
  await lab.slide("N", 4);
  await expect(lab.figure("work")).toHaveText("17");
  await expect(lab.figure("span")).toHaveText("8");
});

test("stealing balances the skewed loop, and four static blocks do not", async ({ lab }) => {
  await lab.open("skewed");
  await lab.slide("Workers (P)", 4);
  await lab.slide("N", 1024);
  await lab.slide("Grain", 4);
  expect(await lab.value("speedup")).toBeGreaterThan(3.7);
  await lab.choose("Policy", /^static/i);
  expect(await lab.value("speedup")).toBeCloseTo(1.09, 1);
});

test("one worker never steals, and several do", async ({ lab }) => {
  await lab.open("fib");
  await lab.slide("Workers (P)", 1);
  await expect(lab.figure("steals")).toHaveText("0");
  await lab.slide("Workers (P)", 8);
  expect(await lab.value("steals")).toBeGreaterThan(0);
});

test("after a fast drag the figures are those of the last value", async ({ lab }) => {
  await lab.open("fib");
  await lab.slide("N", 7);
  const work = await lab.value("work");
  await lab.slider("N").evaluate((slider: HTMLInputElement) => {
    const drag = async () => {
      for (const value of [9, 14, 25, 24, 12, 23, 7]) {
        slider.valueAsNumber = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
      }
    };
    return drag();
  });
  // Long enough for a late answer to arrive, if one could.
  await lab.page.waitForTimeout(1000);
  await expect(lab.figure("work")).toHaveText(String(work));
});

test("every chart is drawn", async ({ lab }) => {
  await lab.open("saxpy");
  for (const name of ["Speedup", "Amdahl", "Grain", "Parallelism", "Roofline"]) {
    await lab.tab(name).click();
    await expect.poll(() => lab.chartColours(), { message: name }).toBeGreaterThan(20);
  }
});
