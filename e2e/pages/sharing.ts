// The Share dialog and the comparison, and links as another program would write them.

import { deflateSync, inflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

export class SharingPage {
  readonly dialog: Locator;
  readonly verdict: Locator;
  readonly presenting: Locator;

  constructor(readonly page: Page) {
    this.dialog = page.getByRole("dialog");
    this.verdict = page.getByTestId("verdict");
    this.presenting = page.getByRole("group", { name: "Presentation" });
  }

  async openDialog(): Promise<void> {
    await this.page.getByRole("button", { name: "Share", exact: true }).click();
  }

  async link({ presents = false } = {}): Promise<string> {
    await this.openDialog();
    await this.dialog.getByRole("checkbox").setChecked(presents);
    return this.take("Link");
  }

  /** One for each figure on offer, by its name. */
  async snippets(): Promise<Map<string, string>> {
    await this.openDialog();
    const [list, snippets] = [this.dialog.getByRole("combobox"), new Map<string, string>()];
    await list.waitFor();
    for (const label of await list.getByRole("option").allTextContents()) {
      await list.selectOption({ label });
      await expect(this.field("Snippet")).toHaveValue(new RegExp(`Spanlab: ${label}"`));
      snippets.set(label, await this.field("Snippet").inputValue());
    }
    await this.page.keyboard.press("Escape");
    return snippets;
  }

  field(name: "Link" | "Snippet"): Locator {
    return this.dialog.getByRole("textbox", { name });
  }

  /** Reads a field, and closes the dialog. */
  async take(name: "Link" | "Snippet"): Promise<string> {
    const text = await this.field(name).inputValue();
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** Opens it in a page that remembers nothing but its storage. */
  async openAfresh(address: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(address);
  }

  side(name: "A" | "B"): Locator {
    return this.page.getByRole("region", { name: `Side ${name}` });
  }

  metric(name: "A" | "B", metric: string): Locator {
    return this.side(name).locator(`[data-metric="${metric}"]`);
  }

  narrations(): Promise<string[]> {
    return this.page.getByTestId("narration").allTextContents();
  }

  scrollsSideways(): Promise<boolean> {
    return this.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  }
}

export function linkTo(...sides: object[]): string {
  return `./#/link/1.${deflateSync(JSON.stringify({ sides })).toString("base64url")}`;
}

export function sidesOf(address: string): Record<string, unknown>[] {
  const packed = Buffer.from(address.split(".").at(-1) ?? "", "base64url");
  return JSON.parse(inflateSync(packed).toString()).sides;
}
