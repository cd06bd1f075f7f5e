// The Lab's timed runs and the experiments on them, as a learner sees them.

import { expect, type Locator, type Page } from "@playwright/test";

/** Long enough for every sweep on a busy machine. */
const PATIENCE = { timeout: 80_000 };

export class TimingPage {
  readonly timings: Locator;
  readonly experiments: Locator;
  readonly limiter: Locator;
  readonly caveats: Locator;

  constructor(readonly page: Page) {
    this.timings = page.getByTestId("timings");
    this.experiments = page.getByRole("region", { name: "Experiments" });
    this.limiter = page.getByTestId("limiter");
    this.caveats = page.getByTestId("timing-caveat").filter({ visible: true });
  }

  /** Returns once every sweep is over. */
  async run(): Promise<void> {
    await this.page.getByRole("button", { name: "Run on workers" }).click();
    await expect(this.timings).toBeVisible(PATIENCE);
    await expect(this.page.getByTestId("progress")).toBeHidden(PATIENCE);
  }

  async show(tab: string): Promise<void> {
    await this.experiments.getByRole("tab", { name: tab }).click();
  }

  /** The rows of the tables of this kind that are on show. */
  rows(table: "samples" | "gap" | "tallies" | "pins"): Locator {
    return this.page.getByTestId(table).filter({ visible: true }).locator("tbody tr");
  }

  /** Presses the button of a timing panel, and returns once its runs are over. */
  async time(within: Locator, action: string): Promise<void> {
    await within.getByRole("button", { name: action }).click();
    await expect(within.getByTestId("samples").filter({ visible: true })).toBeVisible(PATIENCE);
    await expect(within.getByRole("button", { name: "Stop" })).toBeHidden(PATIENCE);
  }

  /** Makes the page believe that its tab is in the background. */
  async hideTab(): Promise<void> {
    await this.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  }
}
