import { expect } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

export class CacheLab extends TopicScreen {
  async open() {
    await this.page.goto("#/labs/cache");
    await expect(this.page.locator(".cache-steps[data-step]")).toBeVisible();
  }

  table(name: string) {
    return this.page.getByTestId(name);
  }

  get change() {
    return this.page.getByRole("checkbox", { name: "After the change" });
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
