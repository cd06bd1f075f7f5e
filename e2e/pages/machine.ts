// The Machine page, and a program's Roofline wherever it stands.

import { expect, type Locator, type Page } from "@playwright/test";

export class MachinePage {
  readonly menu: Locator;
  readonly origin: Locator;
  readonly outcome: Locator;
  readonly reading: Locator;
  readonly points: Locator;

  constructor(readonly page: Page) {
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
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  figure(name: string): Locator {
    return this.page.locator(`[data-figure="${name}"]`);
  }

  field(name: string): Locator {
    return this.page.getByRole("spinbutton", { name });
  }

  async export(): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.press("Export profile");
    const chunks = await (await (await download).createReadStream()).toArray();
    return Buffer.concat(chunks).toString();
  }

  import(text: string): Promise<void> {
    const file = { name: "machine.json", mimeType: "application/json", buffer: Buffer.from(text) };
    return this.page.locator("input[type=file]").setInputFiles(file);
  }
}
