// What the reader types is kept, and they are told when it cannot be.

import { printing } from "./support/programs.ts";
import { expect, test } from "./support/test.ts";

const DRAFT_KEY = "spanlab.draft.fib";

test("each example has its own draft", async ({ lab, page }) => {
  const picker = page.getByRole("combobox", { name: "Example" });
  await lab.open("fib");
  await lab.paste(printing("mine"));
  await picker.selectOption("own");
  await expect(page).toHaveURL(/#\/lab\/own$/);
  await expect(lab.output).toHaveText("18 primes");
  await page.goBack();
  await expect(picker).toHaveValue("fib");
  await expect(lab.output).toHaveText("mine");
});

test("going back to the original can be undone", async ({ lab, page }) => {
  const title = page.getByRole("heading", { level: 1 });
  await lab.open("fib");
  await lab.paste(printing("mine"));
  await expect(title).toHaveText("Lab: Your draft");
  await lab.button("Back to the original").click();
  await expect(title).toHaveText("Lab: Fibonacci");
  await expect(lab.output).toHaveText("fib(5) = 5");
  await lab.button("Bring back my draft").click();
  await expect(lab.output).toHaveText("mine");
  await page.reload();
  await expect(lab.output).toHaveText("mine");
});

test("full storage gives a notice, and the draft lasts for the visit", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await lab.open("fib");
  await lab.paste(printing("mine"));
  await expect(lab.alert).toContainText("storage is full");
  await lab.open("own");
  await expect(lab.output).toHaveText("18 primes");
  await lab.open("fib");
  await expect(lab.output).toHaveText("mine");
  await expect(lab.alert).toContainText("storage is full");
});

test("blocked storage gives a notice, and the Lab goes on", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await lab.open("fib");
  await lab.paste(printing("mine"));
  await expect(lab.alert).toContainText("blocks storage");
  await expect(lab.output).toHaveText("mine");
});

test("a draft in another format is reported, and left alone", async ({ lab, page }) => {
  const stored = JSON.stringify({ version: 99, value: "from the future" });
  await page.addInitScript(
    ([key = "", text = ""]) => localStorage.setItem(key, text),
    [DRAFT_KEY, stored],
  );
  await lab.open("fib");
  await expect(lab.alert).toContainText("could not be read");
  await lab.slide("N", 6);
  expect(await page.evaluate((key) => localStorage.getItem(key), DRAFT_KEY)).toBe(stored);
});
