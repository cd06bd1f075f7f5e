// The Lab's tools and file tabs, as a learner sees them.

import type { Locator, Page } from "@playwright/test";
import { Screen } from "./screen.ts";

export class ToolsPage extends Screen {
  /** The verdict with its progress and buttons. */
  readonly check: Locator;
  readonly otherOrder: Locator;
  readonly regions: Locator;
  readonly lines: Locator;
  readonly bars: Locator;
  readonly ir: Locator;
  readonly linkedInstructions: Locator;
  readonly selectedLine: Locator;
  readonly fileTabs: Locator;
  readonly fileName: Locator;
  readonly fileNotice: Locator;

  constructor(page: Page) {
    super(page);
    this.check = page.locator(".race-check");
    this.otherOrder = page.getByTestId("other-order");
    this.regions = page.getByTestId("regions").locator("tbody tr");
    this.lines = page.getByTestId("line-shares").getByRole("rowheader");
    this.bars = page.locator(".line-bars");
    this.ir = page.getByTestId("ir");
    this.linkedInstructions = this.ir.locator(".linked");
    this.selectedLine = page.locator(".selected-line");
    this.fileTabs = page.locator(".file-tab-name");
    this.fileName = page.getByRole("textbox", { name: "File name" });
    this.fileNotice = page.getByTestId("file-notice");
  }

  async downloadCsv(): Promise<string> {
    return String((await this.saved(() => this.button("Download CSV").click())).bytes);
  }

  /** Takes each file's text, by its name. */
  openFiles(files: Record<string, string>): Promise<void> {
    const payloads = Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    return this.page.getByTestId("file-picker").setInputFiles(payloads);
  }

  async dropFile(target: Locator, name: string, text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, text }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      { name, text },
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }
}
