// Each mishap ends in a clear message, with the draft intact and the next run working.

import type { Page } from "@playwright/test";
import type { LabPage } from "./pages/lab.ts";
import { mainDoing, printing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

async function expectRecovery(lab: LabPage, partOfDraft: string): Promise<void> {
  await expect(lab.editor).toContainText(partOfDraft);
  await lab.paste(printing("mended"));
  await expect(lab.output).toHaveText("mended");
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("mended");
}

async function kill(page: Page, script: string): Promise<void> {
  for (const worker of page.workers().filter((it) => it.url().endsWith(script))) {
    // A worker that closes itself may not live to answer.
    await worker.evaluate(() => self.close()).catch(() => {});
  }
}

test.beforeEach(({ lab }) => lab.open("fib"));

test("endless printing can be stopped, and shows the last of its output", async ({ lab }) => {
  await lab.paste(mainDoing('for (long i = 0;; i++) printf("line %ld\\n", i);'));
  await lab.button("Stop").click();
  await expect(lab.output).toContainText(/line \d+/);
  await expectRecovery(lab, "printf");
});

test("a spawn bomb is named", async ({ lab }) => {
  const bomb = "void bomb(long n) { cilk_spawn bomb(n + 1); bomb(n + 1); }";
  await lab.paste(mainDoing("bomb(0);", bomb));
  await expect(lab.problems).toContainText(/recursion/);
  await expectRecovery(lab, "bomb");
});

test("exhausted memory names the limit, and a pragma raises it", async ({ lab }) => {
  const filling = (before: string) =>
    mainDoing(
      'char *block = malloc(300 << 20);\n  assert(block);\n  block[299 << 20] = 1;\n  puts("fits");',
      `#include <assert.h>\n#include <stdlib.h>\n${before}`,
    );
  await lab.paste(filling(""));
  await expect(lab.problems).toContainText(/limited to 256 MiB.*#pragma spanlab memory/);
  await lab.paste(filling("#pragma spanlab memory 400"));
  await expect(lab.output).toHaveText("fits");
  await lab.recordOnWorkers();
  await expect(lab.output).toHaveText("fits");
  await expectRecovery(lab, "malloc");
});

test("mutexes that deadlock on real workers are named", async ({ lab, page }) => {
  const before = `#include <pthread.h>
#include <unistd.h>
pthread_mutex_t locks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
void cross(int first) {
  pthread_mutex_lock(&locks[first]);
  usleep(500000);
  pthread_mutex_lock(&locks[!first]);
  pthread_mutex_unlock(&locks[!first]);
  pthread_mutex_unlock(&locks[first]);
}`;
  await lab.setSlowMotion(false);
  await lab.redrawn(() => lab.paste(mainDoing("cilk_spawn cross(0);\n  cross(1);", before)));
  await lab.button("Run on workers").click();
  await expect(page.getByText(/workers each wait for a mutex/).first()).toBeVisible();
  await expectRecovery(lab, "cross");
});

test("a killed analysis worker is reported, and a restart mends it", async ({ lab, page }) => {
  await kill(page, "analysis-worker.js");
  await expect(lab.alert.first()).toContainText("ended the engine");
  await lab.button("Restart the engine").click();
  await expectRecovery(lab, "fib");
});

test("a killed runner is reported in mid-run", async ({ lab, page }) => {
  await lab.redrawn(() => lab.paste(mainDoing("sleep(60);", "#include <unistd.h>")));
  const hasStarted = page.waitForEvent("worker", (it) => it.url().endsWith("runner-worker.js"));
  await lab.button("Run on workers").click();
  await hasStarted;
  await kill(page, "runner-coordinator.js");
  await expect(page.getByText(/ended a worker/).first()).toBeVisible();
  await expectRecovery(lab, "sleep");
});
