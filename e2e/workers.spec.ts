import { EXAMPLES, serialElision } from "./support/examples.ts";
import { mainDoing, printing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

for (const { id, isRacy, source } of EXAMPLES) {
  test(`${id} on real workers prints what gcc does, in a valid schedule`, async ({ lab }) => {
    const expected = serialElision(source);
    await lab.open(id);
    await lab.setSlowMotion(false);
    for (const workers of [1, 2, 4, 8]) {
      await lab.slide("Workers (P)", workers);
      await lab.recordOnWorkers();
      if (!isRacy || workers === 1) await expect(lab.output).toHaveText(expected);
      await expect(lab.validity).toContainText("valid schedule");
    }
  });
}

for (const example of ["fib", "mergesort", "skewed"]) {
  test(`in slow motion ${example} has real steals, and they replay`, async ({ lab }) => {
    await lab.open(example);
    await lab.slide("Workers (P)", 4);
    await lab.setSlowMotion(true);
    await lab.recordOnWorkers();
    expect(await lab.value("measured-steals")).toBeGreaterThan(0);
    await expect(lab.validity).toContainText("valid schedule");
    await lab.button("Go to start").click();
    await lab.expectPosition(0);
    await lab.button("Next steal").click();
    await expect(lab.narration).toContainText(/Worker \d+ steals/);
  });
}

test("the timed runs end in a measured speedup", async ({ lab }) => {
  await lab.open("fib");
  await lab.button("Run on workers").click();
  await expect(lab.figure("measured-speedup")).toBeVisible({ timeout: 60_000 });
  await expect(lab.progress).toBeHidden({ timeout: 60_000 });
  expect(await lab.value("measured-speedup")).toBeGreaterThan(0);
});

test("Stop ends an endless run, and the next run works", async ({ lab }) => {
  await lab.open("fib");
  // It is endless only on real workers: the analysis runs it serially, on worker 0.
  const loop =
    "cilk_for (int i = 0; i < 2; i++)\n    do usleep(20000); while (__cilkrts_get_worker_number());";
  const headers = "#include <cilk/cilk_api.h>\n#include <unistd.h>";
  await lab.redrawn(() => lab.paste(mainDoing(loop, headers)));
  await lab.button("Run on workers").click();
  await lab.page.waitForTimeout(1000);
  await lab.button("Stop").click();
  await expect(lab.progress).toBeHidden();

  await lab.paste(printing("running again"));
  await expect(lab.output).toHaveText("running again");
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("running again");
});
