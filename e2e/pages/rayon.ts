// The lab that races Spanlab against Rayon.

import type { Page } from "@playwright/test";

export class RayonPage {
  constructor(private readonly page: Page) {}

  async open(): Promise<void> {
    await this.page.goto("./#/labs/rayon");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  source(title: string) {
    return this.page.getByRole("group", { name: title });
  }

  /** Spanlab's speed over Rayon's. */
  lead(kernel: string) {
    return this.page.locator(`[data-kernel=${kernel}] .rayon-lead`);
  }

  get verdict() {
    return this.page.getByTestId("verdict");
  }

  get samples() {
    return this.page.getByTestId("samples");
  }

  async setRepeats(repeats: number): Promise<void> {
    await this.page.getByRole("slider", { name: "Runs of each" }).fill(String(repeats));
  }
}
