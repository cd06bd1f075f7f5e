// The mapping lab, as a learner sees it.

import type { Locator, Page } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

export class MappingPage extends TopicScreen {
  readonly chosen: Locator;
  readonly measured: Locator;
  readonly missingWorkers: Locator;

  constructor(page: Page) {
    super(page);
    this.chosen = page.getByTestId("candidates").locator("[aria-current] th");
    this.measured = page.getByTestId("measured-strategies").getByRole("rowheader");
    this.missingWorkers = page.getByTestId("no-workers");
  }

  async open(folder = "./"): Promise<void> {
    await this.page.goto(`${folder}#/labs/mapping`);
    await this.chosen.waitFor();
  }

  mechanism(name: string): Locator {
    return this.page.getByRole("checkbox", { name });
  }

  async switches(): Promise<number> {
    return Number(await this.metric("Switches").textContent());
  }

  description(name: string): Locator {
    return this.page.getByRole("group", { name });
  }

  async rewrite(name: string, text: string): Promise<void> {
    await this.description(name).getByRole("textbox").fill(text);
  }

  async describe(example: string): Promise<void> {
    await this.page.getByRole("combobox", { name: "Program" }).selectOption(example);
    await this.press("Analyse and add");
  }

  /** The shortest stream, once. */
  async runBriefly(): Promise<void> {
    await this.slide("Length", 0);
    await this.slide("Real rounds", 1);
    await this.press("Run on this device");
  }
}
