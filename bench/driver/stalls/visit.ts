// What a reader can do to the page. Each step is marked in the trace, and lasts until the page rests.

import type { Page } from "puppeteer-core";
import { END_MARK, startMark } from "./trace.ts";

export type Tour = (visit: Visit) => Promise<void>;

declare global {
  /** How many requests the page's workers have yet to answer. */
  var unanswered: number;
  /** A text on its way into the page. It is put there before the step starts. */
  var brought: DataTransfer;
}

/** Longer than the page's delays before it saves a draft, or draws what is out of sight. */
export const LONG_REST = 450;
const SHORT_REST = 40;
const PATIENCE_MILLISECONDS = 120_000;

export class Visit {
  /** Names the steps that follow. */
  private interaction = "";
  private rest = SHORT_REST;
  readonly page: Page;
  private readonly site: string;

  private constructor(page: Page, site: string) {
    this.page = page;
    this.site = site;
  }

  static async begin(page: Page, site: string): Promise<Visit> {
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await page.setViewport({ width: 1366, height: 768 });
    // A page that plays by itself never rests, so tours press Play.
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    await page.evaluateOnNewDocument(countRequests);
    // A script has the site's origin.
    await page.goto(`${site}service-worker.js`);
    return new Visit(page, site);
  }

  about(interaction: string, rest = SHORT_REST): this {
    [this.interaction, this.rest] = [interaction, rest];
    return this;
  }

  async step(name: string, act: () => Promise<unknown>): Promise<void> {
    const mark = (name: string) => this.page.evaluate((name) => void performance.mark(name), name);
    await mark(startMark(this.interaction, name));
    await act();
    await this.page.evaluate(waitForRest, this.rest, PATIENCE_MILLISECONDS);
    await mark(END_MARK);
  }

  open(route: string, sign: string): Promise<void> {
    return this.step(route, async () => {
      await this.page.goto(`${this.site}#/${route}`);
      await this.page.waitForSelector(sign);
    });
  }

  /** The first button in sight whose name starts so. Then it waits for the sign, if there is one. */
  async press(name: string, sign?: string): Promise<void> {
    const index = await this.page.$$eval(
      "button",
      (buttons, name) =>
        buttons.findIndex(
          (it) => it.checkVisibility() && (it.ariaLabel ?? it.textContent).trim().startsWith(name),
        ),
      name,
    );
    if (index < 0) throw new Error(`there is no button “${name}”`);
    await this.step(name, async () => {
      await this.page.$$eval("button", (buttons, index) => buttons[index]?.click(), index);
      if (sign) await this.page.waitForSelector(sign);
    });
  }

  /** Sets a slider, or a menu by the value of an option. */
  set(name: string, value: number | string): Promise<void> {
    return this.step(`${name} to ${value}`, () =>
      this.page.$eval(`:is(input, select)[aria-label="${name}"]`, change, `${value}`),
    );
  }

  /** Moves each slider to one end, and leaves it there. */
  async slideAll(end: "min" | "max"): Promise<void> {
    for (const slider of await this.page.$$(".slider input:enabled")) {
      const [name, value] = await slider.evaluate((it, end) => [it.ariaLabel, it[end]], end);
      await this.step(`${name} to ${value}`, () => slider.evaluate(change, `${value}`));
    }
  }

  /** Goes through a menu, and does `then` at each option. */
  async chooseEach(name: string, then?: () => Promise<void>): Promise<void> {
    const options = `select[aria-label="${name}"] option:enabled`;
    const values = await this.page.$$eval(options, (all) =>
      all.map((it) => (it as HTMLOptionElement).value),
    );
    if (values.length === 0) throw new Error(`there is no menu “${name}”`);
    for (const value of values) {
      await this.set(name, value);
      await then?.();
    }
  }

  /** Clicks each match, such as every tab, and brings it into view. */
  async clickEach(selector: string): Promise<void> {
    for (const element of await this.page.$$(selector)) {
      const name = await element.evaluate((it) => (it.closest("label") ?? it).textContent.trim());
      await this.step(name, () =>
        element.evaluate((it) => {
          it.scrollIntoView({ block: "center" });
          (it as HTMLElement).click();
        }),
      );
    }
  }

  /** To the end and back to the top, a screen at a time. */
  scroll(name = "scrolling"): Promise<void> {
    return this.step(name, () =>
      this.page.evaluate(async () => {
        for (let top = 0; top < document.documentElement.scrollHeight; top += innerHeight) {
          scrollTo({ top, behavior: "instant" });
          for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        }
        scrollTo({ top: 0, behavior: "instant" });
      }),
    );
  }

  /** Drags the first player along its trace, and plays from half-way. */
  async play(): Promise<void> {
    const scrubber = await this.page.waitForSelector("input[aria-label=Position]");
    const last = Number(await scrubber?.evaluate((it) => it.max));
    await this.step("scrubbing", async () => {
      for (const tenths of [1, 3, 10, 8, 5]) {
        await scrubber?.evaluate(change, `${Math.round((last * tenths) / 10)}`);
        await this.page.evaluate(() => new Promise(requestAnimationFrame));
      }
    });
    await this.step("playing", () =>
      this.page.$eval(".player-buttons .primary", async (button) => {
        (button as HTMLElement).click();
        await new Promise((resolve) => setTimeout(resolve, 400));
        if (button.textContent.includes("Pause")) (button as HTMLElement).click();
      }),
    );
  }

  /** In place of an editor's whole text. */
  async paste(name: string, text: string, editor = ".cm-content"): Promise<void> {
    await this.page.focus(editor);
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press("a");
    await this.page.keyboard.up("Control");
    await this.page.evaluate((text) => {
      globalThis.brought = new DataTransfer();
      brought.setData("text/plain", text);
    }, text);
    await this.step(name, () =>
      this.page.$eval(editor, (target) => {
        const options = { clipboardData: brought, bubbles: true, cancelable: true };
        const isLeftToBrowser = target.dispatchEvent(new ClipboardEvent("paste", options));
        if (!isLeftToBrowser) return;
        (target as HTMLTextAreaElement).value = brought.getData("text/plain");
        target.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    );
  }

  type(text: string): Promise<void> {
    return this.step("typing", () => this.page.keyboard.type(text));
  }

  /** `write` runs in the page, since so much text would be slow to send there. */
  async drop(name: string, write: () => string, sign: string): Promise<void> {
    const text = await this.page.evaluateHandle(write);
    await text.evaluate((text, name) => {
      globalThis.brought = new DataTransfer();
      brought.items.add(new File([text], name));
    }, name);
    await text.dispose();
    // The text is the tour's garbage, and not the page's.
    await (await this.page.createCDPSession()).send("HeapProfiler.collectGarbage");
    await this.step(name, async () => {
      await this.page.evaluate(() =>
        dispatchEvent(new DragEvent("drop", { dataTransfer: brought, cancelable: true })),
      );
      await this.page.waitForFunction(
        (sign) => document.querySelector("main")?.textContent.includes(sign),
        { polling: 100 },
        sign,
      );
    });
  }
}

// These run in the page.

function change(control: Element, value: string): void {
  (control as HTMLInputElement).value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

function countRequests(): void {
  globalThis.unanswered = 0;
  globalThis.Worker = class extends Worker {
    private owed = new Set<number>();

    constructor(address: string | URL, options?: WorkerOptions) {
      super(address, options);
      this.addEventListener("message", ({ data }) => {
        if (data.kind === "reply" && this.owed.delete(data.id)) globalThis.unanswered--;
      });
    }

    override postMessage(message: { kind: string; id: number }, transfer?: object): void {
      if (message.kind === "request") {
        this.owed.add(message.id);
        globalThis.unanswered++;
      }
      super.postMessage(message, transfer as Transferable[]);
    }

    override terminate(): void {
      globalThis.unanswered -= this.owed.size;
      this.owed.clear();
      super.terminate();
    }
  };
}

async function waitForRest(rest: number, patience: number): Promise<void> {
  const start = performance.now();
  let [lastBusy, quietFrames] = [start, 0];
  while (performance.now() - lastBusy < rest || quietFrames < 3) {
    await new Promise(requestAnimationFrame);
    quietFrames++;
    if (unanswered > 0) [lastBusy, quietFrames] = [performance.now(), 0];
    if (lastBusy - start > patience) throw new Error("the engine never answered");
  }
}
