// The Machine page, and a program's Roofline wherever it stands.

import { expect, type Locator, type Page } from "@playwright/test";
import { Screen } from "./screen.ts";

export class MachinePage extends Screen {
  readonly menu: Locator;
  readonly origin: Locator;
  readonly outcome: Locator;
  readonly reading: Locator;
  readonly points: Locator;

  constructor(page: Page) {
    super(page);
    this.menu = page.getByRole("combobox", { name: "Machine" });
    this.origin = page.getByTestId("profile-origin");
    this.outcome = page.getByTestId("machine-outcome");
    this.reading = page.locator(".roofline .chart-reading");
    this.points = page.getByTestId("roofline-points").locator("tbody tr");
  }

  async open(): Promise<void> {
    await this.page.goto("./#/machine");
    await expect(this.menu).toBeVisible();
  }

  press(name: string): Promise<void> {
    return this.button(name).first().click();
  }

  figure(name: string): Locator {
    return this.page.locator(`[data-figure="${name}"]`);
  }

  field(name: string): Locator {
    return this.page.getByRole("spinbutton", { name });
  }

  async export(): Promise<string> {
    return String((await this.saved(() => this.press("Export profile"))).bytes);
  }

  import(text: string): Promise<void> {
    const file = { name: "machine.json", mimeType: "application/json", buffer: Buffer.from(text) };
    return this.page.locator("input[type=file]").setInputFiles(file);
  }
}
