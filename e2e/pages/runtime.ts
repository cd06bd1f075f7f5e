// The runner, driven through `programs.js` in an otherwise empty page.

import type { Page } from "@playwright/test";
import type { Flavour, Programs, RunResult } from "../../assets/scripts/programs.ts";

declare global {
  interface Window {
    programs: Programs;
  }
}

export class RuntimePage {
  static async open(page: Page): Promise<RuntimePage> {
    await page.goto("./");
    const folder = await page.locator("meta[name=spanlab-assets]").getAttribute("content");
    const script = new URL(`${folder}programs.js`, page.url()).href;
    // A script shown as a document has the site's origin and isolation, and none of the Lab's work.
    await page.goto(script);
    await page.evaluate(async (address) => {
      window.programs = await (await import(address)).Programs.load();
    }, script);
    return new RuntimePage(page);
  }

  constructor(private readonly page: Page) {}

  /** One result for each entry of `workers`. */
  run(
    source: string,
    flavour: Flavour,
    workers: number[],
    grain?: number,
    publishesAll = false,
  ): Promise<RunResult[]> {
    return this.page.evaluate(
      async ([source, flavour, counts, grain, publishesAll]) => {
        const image = window.programs.build(source, flavour, {}, grain);
        const results = [];
        for (const workers of counts) {
          results.push(await window.programs.run(image, { workers, publishesAll }));
        }
        return results;
      },
      [source, flavour, workers, grain, publishesAll] as const,
    );
  }

  /**
   * For each program: its serial run, and then its parallel and its traced runs at grain 1. One
   * call for many programs, since a call costs more than a small program does.
   */
  runMany(programs: { source: string; workers: number[] }[]): Promise<RunResult[][]> {
    return this.page.evaluate(async (programs) => {
      const all = [];
      for (const { source, workers: counts } of programs) {
        const runs = [];
        for (const flavour of ["serial", "parallel", "traced"] as const) {
          const image = window.programs.build(source, flavour, {}, 1);
          for (const workers of flavour === "serial" ? [1] : counts) {
            runs.push(await window.programs.run(image, { workers }));
          }
        }
        all.push(runs);
      }
      return all;
    }, programs);
  }

  /** Stops the program once it has had time to start. */
  runAndStop(source: string, workers: number): Promise<RunResult> {
    return this.page.evaluate(
      async ([source, workers]) => {
        const run = window.programs.run(window.programs.build(source, "parallel"), { workers });
        await new Promise((resolve) => setTimeout(resolve, 600));
        window.programs.stop();
        return run;
      },
      [source, workers] as const,
    );
  }
}
