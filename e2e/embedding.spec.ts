// Snippets are pasted into a page of another origin, which has no isolation and blocks storage.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { FrameLocator } from "@playwright/test";
import { test as base, expect } from "./support/test.ts";

const test = base.extend<{ paste: (snippet: string) => Promise<FrameLocator> }>({
  paste: async ({ page }, use) => {
    let pasted = "";
    const server = createServer((_, response) => {
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      response.end(`<!doctype html><body style="max-width: 900px">${pasted}`);
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("Blocked", "SecurityError");
      };
      if (window !== top) Object.defineProperty(window, "localStorage", { get: refuse });
    });
    await use(async (snippet) => {
      pasted = snippet;
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      return page.frameLocator("iframe");
    });
    server.closeAllConnections();
    server.close();
  },
});

test("each of the Lab's figures works alone in a frame", async ({ lab, sharing, paste, page }) => {
  await lab.open("skewed");
  await lab.button("Step").click();
  await lab.expectPosition(1);
  const [narration, work] = [await lab.narration.innerText(), await lab.value("work")];
  const snippets = await sharing.snippets();
  expect(snippets.size).toBeGreaterThanOrEqual(12);
  for (const [name, snippet] of snippets) {
    const frame = await paste(snippet);
    await expect(frame.locator(".figure-title")).toContainText(name);
    await expect(frame.locator(".pane-status:not([hidden])")).toHaveCount(0);
    await expect(
      frame.locator(".pane :is(canvas, pre, dd, table, .worker, .cm-line)").first(),
    ).toBeVisible();
    await expect(frame.getByRole("banner")).toHaveCount(0);
    const fits = (root: HTMLElement) => root.scrollHeight <= innerHeight;
    expect.soft(await frame.locator("html").evaluate(fits), name).toBe(true);
  }

  const frame = await paste(snippets.get("Task graph") ?? "");
  await expect(frame.getByTestId("narration")).toHaveText(narration);
  expect(await frame.locator("html").evaluate(() => crossOriginIsolated)).toBe(false);
  await frame.getByRole("button", { name: "Step", exact: true }).click();
  await expect(frame.getByTestId("narration")).not.toHaveText(narration);
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Open in the Lab" }).click();
  const tab = await opened;
  await expect(tab.getByTestId("work")).toHaveText(String(work));
  await expect(tab.locator("[data-position]")).toHaveAttribute("data-position", "2");
});

test("a comparison works alone in a frame", async ({ lab, sharing, paste }) => {
  await lab.open("fib");
  await lab.button("Compare").click();
  await expect(sharing.verdict).toContainText("In the simulation");
  await lab.button("Next steal").click();
  await expect(sharing.side("B").getByTestId("narration")).toContainText("steals");
  const snippets = await sharing.snippets();
  const narrations = await sharing.narrations();
  const frame = await paste(snippets.get("Task graph") ?? "");
  await expect(frame.getByTestId("narration")).toHaveText(narrations);
});

test("a chapter's figure works alone in a frame", async ({ course, sharing, paste, page }) => {
  await course.open("work-and-span/figure-fib4");
  await course.figure("fib4").getByRole("button", { name: "Embed" }).click();
  const snippet = await sharing.take("Snippet");
  const frame = await paste(snippet);
  await expect(frame.getByTestId("graph")).toHaveAttribute("data-picture");
  await frame.getByRole("slider", { name: "Workers (P)" }).fill("3");
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Open in the Lab" }).click();
  await expect((await opened).getByRole("slider", { name: "Workers (P)" })).toHaveValue("3");

  const missing = await paste(snippet.replace("/fib4", "/gone"));
  await expect(missing.getByRole("alert")).toContainText("no such figure");
});
