// The banks lab and the pipeline lab, as a learner sees them.

import type { Locator, Page } from "@playwright/test";
import { TopicScreen } from "./screen.ts";

class CycleLab extends TopicScreen {
  readonly grid: Locator;

  constructor(
    page: Page,
    private readonly id: string,
  ) {
    super(page);
    this.grid = page.locator(".cycle-grid");
  }

  async open(): Promise<void> {
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.page.goto(`./#/labs/${this.id}`);
    await this.grid.waitFor();
  }

  tick(name: string): Promise<void> {
    return this.page.getByRole("checkbox", { name }).check();
  }

  /** The first span of the grid that has this text. */
  span(text: string): Locator {
    return this.grid
      .locator(".cycle-row:not(.cycle-ruler)")
      .getByText(text, { exact: true })
      .first();
  }
}

export class BanksPage extends CycleLab {
  readonly source: Locator;

  constructor(page: Page) {
    super(page, "banks");
    this.source = page.getByRole("group", { name: "The loop" });
  }
}

export class PipelinePage extends CycleLab {
  readonly verdict: Locator;
  readonly editor: Locator;
  readonly dependences: Locator;
  readonly ratio: Locator;

  constructor(page: Page) {
    super(page, "pipeline");
    this.verdict = page.getByTestId("verdict");
    this.editor = page.locator(".cm-content");
    this.dependences = page.getByTestId("dependences");
    this.ratio = page.getByTestId("ratio");
  }

  moveButton(instruction: string, way: "up" | "down"): Locator {
    return this.page.getByRole("button", { name: `Move ${instruction} ${way}` });
  }

  timeAccumulators(): Promise<void> {
    return this.press("Time it on this device");
  }
}
