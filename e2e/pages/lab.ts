// The Lab, as a learner sees it.

import { expect, type Locator, type Page } from "@playwright/test";
import { Screen } from "./screen.ts";

type Figure = "work" | "span" | "speedup" | "steals" | "measured-steals" | "measured-speedup";

export class LabPage extends Screen {
  readonly editor: Locator;
  readonly graph: Locator;
  readonly player: Locator;
  readonly output: Locator;
  readonly problems: Locator;
  readonly errorMarks: Locator;
  readonly progress: Locator;
  readonly suggestion: Locator;
  readonly validity: Locator;
  readonly alert: Locator;
  readonly chart: Locator;
  readonly verdict: Locator;
  readonly warningMarks: Locator;

  constructor(page: Page) {
    super(page);
    this.editor = page.locator(".cm-content");
    this.graph = page.getByTestId("graph");
    this.player = page.locator("[data-position]");
    this.output = page.getByTestId("output");
    this.problems = page.getByTestId("problems");
    this.errorMarks = page.locator(".cm-lintRange-error, .cm-lintPoint-error");
    this.warningMarks = page.locator(".cm-line:has(.cm-lintRange-warning)");
    this.verdict = page.getByTestId("race-verdict");
    this.progress = page.getByTestId("progress");
    this.suggestion = page.getByTestId("suggestion");
    this.validity = page.getByTestId("validity");
    this.alert = page.getByRole("alert");
    this.chart = page.getByRole("application", { name: /arrow keys read its values/ });
  }

  async open(example: string, site = "./"): Promise<void> {
    await this.page.goto(`${site}#/lab/${example}`);
    await this.waitUntilDrawn();
  }

  async waitUntilDrawn(): Promise<void> {
    await expect(this.graph).toHaveAttribute("data-picture");
    await expect(this.player).toBeVisible();
    await expect(this.editor).toBeVisible();
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name });
  }

  figure(name: Figure): Locator {
    return this.page.getByTestId(name);
  }

  async value(name: Figure): Promise<number> {
    return Number(await this.figure(name).textContent());
  }

  /** Returns once the picture is of the new value. */
  async slide(name: string, value: number): Promise<void> {
    if ((await this.slider(name).inputValue()) === String(value)) return;
    await this.redrawn(() => this.slider(name).fill(String(value)));
  }

  /** Sets one of the lists behind "More", and returns once the picture has followed. */
  async choose(name: string, label: string | RegExp): Promise<void> {
    await this.button("More").click();
    const list = this.page.getByRole("combobox", { name, exact: true });
    const value = await list.getByRole("option", { name: label }).getAttribute("value");
    if ((await list.inputValue()) !== value) await this.redrawn(() => list.selectOption(value));
    await this.button("More").click();
  }

  async setSlowMotion(isOn: boolean): Promise<void> {
    await this.button("More").click();
    await this.page.getByRole("checkbox", { name: "Slow motion" }).setChecked(isOn);
    await this.button("More").click();
  }

  async paste(source: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  async redrawn(change: () => Promise<unknown>): Promise<void> {
    const before = (await this.graph.getAttribute("data-picture")) ?? "";
    await change();
    await expect(this.graph).not.toHaveAttribute("data-picture", before);
  }

  /** The first one, by the keyboard. */
  async openFold(): Promise<void> {
    await this.graph.getByRole("application").focus();
    await expect(async () => {
      await this.page.keyboard.press("ArrowDown");
      await expect(this.graph).toContainText("Click to open", { timeout: 100 });
    }).toPass({ intervals: [0] });
    await this.redrawn(() => this.page.keyboard.press("Enter"));
  }

  /** Makes the recorded run, and cuts short the timed runs that follow it. */
  async recordOnWorkers(): Promise<void> {
    await this.redrawn(() => this.button("Run on workers").click());
    await expect(this.tab("Measured")).toHaveAttribute("aria-selected", "true");
    await expect(async () => {
      if (await this.progress.isVisible()) await this.button("Stop").click({ timeout: 500 });
      await expect(this.progress).toBeHidden({ timeout: 500 });
    }).toPass();
  }

  /** How many colours the open chart has in it. A blank one has one. */
  chartColours(): Promise<number> {
    const canvas = this.chart.locator("canvas").first();
    return canvas.evaluate((canvas: HTMLCanvasElement) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0))).size;
    });
  }

  async position(): Promise<number> {
    return Number(await this.player.getAttribute("data-position"));
  }

  async expectPosition(position: number): Promise<void> {
    await expect(this.player).toHaveAttribute("data-position", String(position));
  }

  /** All that the player shows of the current step, down to the graph's pixels. */
  async picture(): Promise<Record<string, unknown>> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const canvases = this.graph.locator("canvas");
    return {
      narration: await this.narration.textContent(),
      workers: await this.page
        .getByRole("group", { name: /call stacks and deques/ })
        .ariaSnapshot(),
      graph: await canvases.evaluateAll((all: HTMLCanvasElement[]) =>
        all.map((canvas) => canvas.toDataURL()),
      ),
    };
  }
}
