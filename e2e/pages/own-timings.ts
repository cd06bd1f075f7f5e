// The lab for a user's own timings, and the exports of its charts and table.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

export class OwnTimingsPage {
  readonly table: Locator;
  readonly status: Locator;
  readonly verdict: Locator;
  readonly rows: Locator;
  readonly notes: Locator;
  readonly series: Locator;
  readonly undo: Locator;

  constructor(readonly page: Page) {
    this.table = page.getByRole("textbox", { name: "Timings" });
    this.status = page.locator(".timings-status");
    this.verdict = page.getByTestId("verdict");
    this.rows = page.getByTestId("fit").locator("tbody tr");
    this.notes = page.locator(".timings-results .notice");
    this.series = page.getByRole("combobox", { name: "Series" });
    this.undo = page.getByRole("button", { name: "Undo", exact: true });
  }

  async open(): Promise<void> {
    await this.page.goto("#/labs/timings");
    await this.rows.first().waitFor();
  }

  openFile(buffer: Buffer): Promise<void> {
    const file = { name: "times.csv", mimeType: "text/csv", buffer };
    return this.page.locator(".timings-input [type=file]").setInputFiles(file);
  }

  /** Of the first chart. */
  async exportChart(entry: string): Promise<{ name: string; bytes: Buffer }> {
    await this.page.getByRole("button", { name: "Export the chart" }).first().click();
    return this.download(entry);
  }

  async download(button: string): Promise<{ name: string; bytes: Buffer }> {
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button }).click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}
