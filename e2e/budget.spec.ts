// What a first visit downloads, gzipped.

import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { LabPage } from "./pages/lab.ts";
import { expect, test } from "./support/test.ts";

/** Each file counts once, as the browser's cache serves it to the other workers. */
function weighDownloads(page: Page): () => Promise<number> {
  const addresses = new Set<string>();
  page.context().on("response", (response) => addresses.add(response.url().replace(/#.*/, "")));
  const weigh = async (address: string) =>
    gzipSync(await (await fetch(address)).arrayBuffer()).length;
  return async () => {
    const sizes = await Promise.all(
      [...addresses].filter((it) => it.startsWith("http")).map(weigh),
    );
    return sizes.reduce((sum, size) => sum + size, 0);
  };
}

test("a chapter can be read after 400 kB, and keeps the reader's place", async ({ page }) => {
  const downloaded = weighDownloads(page);
  const held: (() => Promise<void>)[] = [];
  // The mathematics is set in a fallback font until its own has come.
  await page.route(/app_bg\.wasm|stix/, (route) => void held.push(() => route.continue()));
  await page.goto("./#/learn/work-and-span", { waitUntil: "commit" });
  const heading = page.getByRole("heading", { level: 2 }).nth(2);
  await heading.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const title = await heading.innerText();
  expect(await downloaded()).toBeLessThan(400_000);

  await Promise.all(held.map((release) => release()));
  await expect(page.getByTestId("chapter-ending")).toBeVisible();
  await expect(page.getByRole("heading", { name: title, exact: true })).toBeInViewport();
});

test("the whole Lab, with every tab opened and a real run, is within 2 MB", async ({ page }) => {
  const downloaded = weighDownloads(page);
  const lab = new LabPage(page);
  await lab.open("fib");
  await lab.recordOnWorkers();
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  await lab.tab("Self-test").click();
  await expect(page.getByTestId("check").first()).toBeVisible();
  const bytes = await downloaded();
  console.log(`The Lab downloads ${Math.round(bytes / 1000)} kB`);
  expect(bytes).toBeLessThan(2_000_000);
});
