// The communication lab.

import type { Locator, Page } from "@playwright/test";

export class NetworkPage {
  readonly narration: Locator;
  readonly reading: Locator;
  readonly topologies: Locator;

  constructor(readonly page: Page) {
    this.narration = page.getByTestId("narration");
    this.reading = page.locator(".chart-reading");
    this.topologies = page.getByTestId("topologies").locator("tbody tr");
  }

  async open(): Promise<void> {
    await this.page.goto("#/labs/network");
    await this.narration.waitFor();
  }

  async choose(menu: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
  }

  press(button: string): Promise<void> {
    return this.page.getByRole("button", { name: button, exact: true }).click();
  }

  metric(name: string): Locator {
    return this.page.locator(`[data-metric="${name}"]`);
  }
}
