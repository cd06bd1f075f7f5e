// The communication lab.

import type { Locator, Page } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

export class NetworkPage extends TopicScreen {
  readonly reading: Locator;
  readonly topologies: Locator;

  constructor(page: Page) {
    super(page);
    this.reading = page.locator(".chart-reading");
    this.topologies = page.getByTestId("topologies").locator("tbody tr");
  }

  async open(): Promise<void> {
    await this.page.goto("#/labs/network");
    await this.narration.waitFor();
  }
}
