// The course, as a learner sees it.

import { expect, type Locator, type Page } from "@playwright/test";

export class CoursePage {
  readonly exercises: Locator;
  readonly figures: Locator;
  readonly tally: Locator;
  readonly importOutcome: Locator;

  constructor(readonly page: Page) {
    this.exercises = page.locator(".exercise");
    this.figures = page.locator(".chapter-body > .live-figure");
    this.tally = page.locator(".page-heading").getByTestId("tally");
    this.importOutcome = page.getByTestId("progress-outcome");
  }

  async openContents(): Promise<void> {
    await this.page.goto("./#/learn");
    await expect(this.page.getByRole("heading", { name: "Contents" })).toBeVisible();
  }

  async open(chapter: string): Promise<void> {
    await this.page.goto(`./#/learn/${chapter}`);
    await this.waitUntilPosed();
  }

  async waitUntilPosed(): Promise<void> {
    await expect(this.exercises.first()).toBeVisible({ timeout: 30_000 });
    await expect(this.page.locator(".exercise:not([data-seed])")).toHaveCount(0, {
      timeout: 30_000,
    });
  }

  /** Opens every hint and solution, and scrolls until every figure is drawn. */
  async showEverything(): Promise<void> {
    for (const exercise of await this.exercises.all()) {
      await button(exercise, "Hint").click();
      await button(exercise, "Solution").click();
    }
    for (const pane of await this.page.locator(".pane").all()) {
      await pane.scrollIntoViewIfNeeded();
      await expect(pane.locator(".pane-status:not([hidden])")).toHaveCount(0, { timeout: 30_000 });
    }
  }

  exercise(id: string): Locator {
    return this.page.locator(`#exercise-${id}`);
  }

  figure(id: string): Locator {
    return this.page.locator(`#figure-${id}`);
  }

  async choose(id: string, option: string | RegExp): Promise<void> {
    await this.exercise(id).getByRole("radio", { name: option }).check();
    await this.exercise(id).getByTestId("check").click();
    await expect(verdict(this.exercise(id))).not.toBeEmpty();
  }

  async importProgress(text: string): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await button(this.page, "Import").click();
    const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) };
    await (await chooser).setFiles(file);
  }

  storedProgress(): Promise<string | null> {
    return this.page.evaluate(() => localStorage.getItem("spanlab.progress"));
  }
}

export function button(within: Locator | Page, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function verdict(exercise: Locator): Locator {
  return exercise.getByTestId("verdict");
}
