import { expect, type Page } from "@playwright/test";

export class CacheLab {
  constructor(readonly page: Page) {}

  async open() {
    await this.page.goto("#/labs/cache");
    await expect(this.page.locator(".cache-steps[data-step]")).toBeVisible();
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  slider(name: string) {
    return this.page.getByRole("slider", { name, exact: true });
  }

  metric(name: string) {
    return this.page.locator(`[data-metric="${name}"]`);
  }

  table(name: string) {
    return this.page.getByTestId(name);
  }

  get change() {
    return this.page.getByRole("checkbox", { name: "After the change" });
  }

  get narration() {
    return this.page.getByTestId("narration");
  }

  get problem() {
    return this.page.getByTestId("cache-problem");
  }

  get trace() {
    return this.page.getByRole("textbox", { name: "Trace" });
  }

  async goToStart() {
    await this.button("Step").press("Home");
    await expect(this.narration).toContainText("The caches start empty");
  }

  async openTrace(name: string, text: string) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.page.getByTestId("trace-picker").setInputFiles(file);
  }
}
