// What every page object has: controls by their names, and downloads.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

export class Screen {
  readonly narration: Locator;

  constructor(readonly page: Page) {
    this.narration = page.getByTestId("narration");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  slider(name: string): Locator {
    return this.page.getByRole("slider", { name, exact: true });
  }

  /** The file that `action` saves. */
  async saved(action: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer }> {
    const started = this.page.waitForEvent("download");
    await action();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

/** A topic lab, whose controls are its knobs. */
export class TopicScreen extends Screen {
  metric(name: string): Locator {
    return this.page.locator(`[data-metric="${name}"]`);
  }

  press(name: string): Promise<void> {
    return this.button(name).click();
  }

  slide(name: string, stop: number): Promise<void> {
    return this.slider(name).fill(String(stop));
  }

  async choose(name: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  }
}
