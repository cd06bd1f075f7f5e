// The lab for a user's own timings, and the exports of its charts and table.

import type { Locator, Page } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

export class OwnTimingsPage extends TopicScreen {
  readonly table: Locator;
  readonly status: Locator;
  readonly verdict: Locator;
  readonly rows: Locator;
  readonly notes: Locator;
  readonly series: Locator;
  readonly undo: Locator;

  constructor(page: Page) {
    super(page);
    this.table = page.getByRole("textbox", { name: "Timings" });
    this.status = page.locator(".timings-status");
    this.verdict = page.getByTestId("verdict");
    this.rows = page.getByTestId("fit").locator("tbody tr");
    this.notes = page.locator(".timings-results .notice");
    this.series = page.getByRole("combobox", { name: "Series" });
    this.undo = this.button("Undo");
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

  download(name: string): Promise<{ name: string; bytes: Buffer }> {
    return this.saved(() => this.page.getByRole("button", { name }).click());
  }
}
