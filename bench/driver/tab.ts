// The site in a tab or a frame of either browser, as a learner uses it.

import { setTimeout as sleep } from "node:timers/promises";
import type { Frame } from "puppeteer-core";
import { press } from "./lab.ts";

export const ALERT = "[role=alert]";
export const EDITOR = ".cm-content";
export const OUTPUT = "[data-testid=output]";
export const PROBLEMS = "[data-testid=problems]";
export const PROGRESS = "[data-testid=progress]";

/** A page or a frame. */
export type View = Pick<Frame, "evaluate" | "$eval" | "$$eval">;

const GRAPH = "[data-testid=graph][data-picture]";
const PATIENCE_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 50;

export class Tab {
  constructor(readonly frame: View) {}

  /** Goes to another page of the site, without loading it again. */
  async visit(route: string): Promise<void> {
    await this.frame.evaluate((route) => location.assign(`#/${route}`), route);
  }

  async waitUntilDrawn(): Promise<void> {
    await this.see(GRAPH);
    await this.see(EDITOR);
  }

  /** Of all that match, a line for each. Nothing, if none does. */
  text(selector: string): Promise<string | undefined> {
    return this.frame.evaluate((selector) => {
      const texts = Array.from(document.querySelectorAll(selector), (it) => it.textContent);
      return texts.length > 0 ? texts.join("\n") : undefined;
    }, selector);
  }

  /** Waits for the element, and for the text in it. */
  async see(selector: string, wanted: string | RegExp = ""): Promise<void> {
    const matches = (text: string) =>
      typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    // The page may be reloading.
    const look = () => this.text(selector).catch(() => undefined);
    await until(`${selector} to have "${wanted}"`, look, (it) => it !== undefined && matches(it));
  }

  async seeNo(selector: string): Promise<void> {
    const look = () => this.text(selector);
    await until(`${selector} to go`, look, (text) => text === undefined);
  }

  /** A figure starts only once it is near the window. */
  scrollThrough(): Promise<void> {
    return this.frame.evaluate(async () => {
      for (let top = 0; top < document.body.scrollHeight; top += 1.5 * innerHeight) {
        scrollTo({ top, behavior: "instant" });
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    });
  }

  async press(name: string): Promise<void> {
    await this.see("button:enabled", name);
    await press(this.frame, name);
  }

  /** Over all the text. Typing it would leave the old lines in the browser's own undo history. */
  paste(source: string): Promise<void> {
    const paste = (editor: Element, source: string) => {
      const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
      editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", [modifier]: true }));
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", source);
      editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    };
    return this.frame.$eval(EDITOR, paste, source);
  }

  /** Blank lines make up its size. */
  dropFile(text: string, size: number): Promise<void> {
    const drop = (text: string, size: number) => {
      const chosen = new DataTransfer();
      chosen.items.add(new File([`${text}\n`.padEnd(size, `${" ".repeat(1000)}\n`)], "file.txt"));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: chosen }));
    };
    return this.frame.evaluate(drop, text, size);
  }

  async redrawn(change: () => Promise<void>): Promise<void> {
    const picture = () =>
      this.frame.evaluate((it) => document.querySelector(it)?.getAttribute("data-picture"), GRAPH);
    const before = await picture();
    await change();
    await until("a new picture", picture, (now) => Boolean(now) && now !== before);
  }

  /** Makes the recorded run, and cuts short the timed runs that follow it. */
  async recordOnWorkers(): Promise<void> {
    await this.press("Run on workers");
    await this.see(".console-header", "real run on");
    await this.stop();
  }

  /** There may be nothing left to stop. */
  async stop(): Promise<void> {
    await press(this.frame, "Stop");
    await this.seeNo(PROGRESS);
  }
}

export async function until<T>(
  goal: string,
  look: () => Promise<T>,
  isReached: (seen: T) => boolean,
): Promise<void> {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (let seen = await look(); !isReached(seen); seen = await look()) {
    if (Date.now() > deadline) throw new Error(`Waited for ${goal}, and saw: ${seen}`);
    await sleep(POLL_MILLISECONDS);
  }
}
