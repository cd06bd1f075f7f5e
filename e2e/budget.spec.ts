// What a first visit downloads, gzipped.

import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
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
