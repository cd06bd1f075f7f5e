// A learner with no pointer, who solves exercises by trial and from their worked solutions.

import { expect, type Locator, type Page } from "@playwright/test";
import { button, verdict } from "./course.ts";

const MOST_KEY_PRESSES = 200;

export class KeyboardLearner {
  constructor(readonly page: Page) {}

  /** Presses Tab, or Shift and Tab, until the focus is on or in the target. */
  async tabTo(target: Locator): Promise<void> {
    for (let presses = 0; presses < MOST_KEY_PRESSES; presses++) {
      const key = await target.evaluate((element) => {
        const focused = document.activeElement ?? document.body;
        if (element.contains(focused)) return undefined;
        const isAhead = focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
        return isAhead ? "Tab" : "Shift+Tab";
      });
      if (key === undefined) return;
      await this.page.keyboard.press(key);
    }
    throw new Error(`Tab never reaches ${target}.`);
  }

  async press(target: Locator): Promise<void> {
    await this.tabTo(target);
    await this.page.keyboard.press("Enter");
  }

  /** `program` is typed into an exercise that asks for an edit. */
  async solve(exercise: Locator, program: string): Promise<void> {
    const has = async (selector: string) => (await exercise.locator(selector).count()) > 0;
    if (await has(".answer-choice")) await this.#tryEachOption(exercise);
    else if (await has(".answer-number")) await this.#tryNumbersOfSolution(exercise);
    else if (await has(".scheduler")) await this.#scheduleGreedily(exercise);
    else if (await has(".board")) await this.#copyPath(exercise);
    else if (await has(".code")) await this.#retype(exercise, program);
    else await this.#raiseSlider(exercise);
    await expect(verdict(exercise)).toContainText(/^(Right|Accepted)/);
  }

  async #isRight(exercise: Locator): Promise<boolean> {
    await this.press(exercise.getByTestId("check"));
    await expect(verdict(exercise)).not.toBeEmpty();
    return (await verdict(exercise).innerText()).startsWith("Right.");
  }

  async #tryEachOption(exercise: Locator): Promise<void> {
    for (let index = 0; index < (await exercise.getByRole("radio").count()); index++) {
      await this.tabTo(exercise.getByRole("radiogroup"));
      await this.page.keyboard.press(index === 0 ? "Space" : "ArrowDown");
      if (await this.#isRight(exercise)) return;
    }
  }

  async #tryNumbersOfSolution(exercise: Locator): Promise<void> {
    await this.press(button(exercise, "Solution"));
    const working = await exercise.locator(".question-help").textContent();
    for (const number of new Set(working?.match(/\d+(\.\d+)?/g)?.reverse())) {
      await this.tabTo(exercise.getByRole("textbox"));
      await this.page.keyboard.press("ControlOrMeta+a");
      await this.page.keyboard.type(number);
      if (await this.#isRight(exercise)) return;
    }
  }

  async #scheduleGreedily(exercise: Locator): Promise<void> {
    const move = exercise.locator(".move").first();
    await this.tabTo(move);
    while ((await move.count()) > 0) {
      await expect(move).toBeFocused();
      await this.page.keyboard.press("Enter");
    }
    await this.#isRight(exercise);
  }

  async #copyPath(exercise: Locator): Promise<void> {
    await this.press(button(exercise, "Solution"));
    await this.tabTo(exercise.locator(".board").first());
    for (const node of await exercise.locator(".question-help .board-node").all()) {
      if ((await node.getAttribute("aria-pressed")) === "true") {
        await this.page.keyboard.press("Space");
      }
      await this.page.keyboard.press("ArrowRight");
    }
    await this.#isRight(exercise);
  }

  async #retype(exercise: Locator, program: string): Promise<void> {
    await this.tabTo(exercise.getByRole("textbox"));
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(program);
    await this.page.keyboard.press("Escape");
    await this.#isRight(exercise);
  }

  async #raiseSlider(exercise: Locator): Promise<void> {
    for (let presses = 0; presses < MOST_KEY_PRESSES; presses++) {
      if (await this.#isRight(exercise)) return;
      await this.tabTo(exercise.getByRole("slider").first());
      await this.page.keyboard.press("ArrowRight");
    }
  }
}
