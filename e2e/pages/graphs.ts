// The lab for the reader's own task graph, as a learner sees it.

import type { Locator, Page } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

export class GraphsPage extends TopicScreen {
  readonly text: Locator;
  readonly account: Locator;
  readonly problem: Locator;
  readonly advice: Locator;
  readonly caption: Locator;
  readonly canvas: Locator;

  constructor(page: Page) {
    super(page);
    this.text = page.getByRole("textbox", { name: "The graph’s text" });
    this.account = page.getByTestId("graph-account");
    this.problem = page.getByTestId("graph-problem");
    this.advice = page.getByTestId("editor-advice");
    this.caption = page.getByTestId("run-caption");
    this.canvas = page.getByTestId("graph").getByRole("application");
  }

  async open(): Promise<void> {
    await this.page.goto("#/labs/graphs");
    await this.page.locator("[data-testid=graph][data-picture]").waitFor();
  }

  figure(name: string): Locator {
    return this.metric(name);
  }

  field(name: "Name" | "Cost"): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  openFile(buffer: Buffer): Promise<void> {
    const file = { name: "graph", mimeType: "text/plain", buffer };
    return this.page.getByTestId("file-picker").setInputFiles(file);
  }

  paste(text: string): Promise<void> {
    return this.text.evaluate((target, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** By the keyboard. Tasks count from 0, level by level. */
  async pick(task: number): Promise<void> {
    await this.canvas.blur();
    await this.canvas.focus();
    for (let step = 0; step <= task; step++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  /** It works wherever there is a task graph. */
  async download(entry: string): Promise<Buffer> {
    await this.press("Export the graph");
    const item = this.page.getByTestId("graph").getByRole("button", { name: entry });
    return (await this.saved(() => item.click())).bytes;
  }
}
