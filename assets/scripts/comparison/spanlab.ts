// Spanlab's side: the very compiler and runner that the Lab uses.

import { type Flavour, Programs } from "../programs.ts";
import type { Contender } from "./contender.ts";
import { kernelFile } from "./sources.ts";

export class SpanlabRunner {
  private programs: Programs | undefined;

  contender(flavour: Flavour, workers: number): Contender {
    let image: Uint8Array | undefined;
    return async (kernel) => {
      this.programs ??= await Programs.load();
      image ??= this.programs.build(await sourceOf(kernel), flavour);
      const run = await this.programs.run(image, { workers, warmUp: true });
      if (run.ending !== "exit 0") throw new Error(`Spanlab could not run: ${run.ending}`);
      return { milliseconds: run.milliseconds, checksum: run.output.trim() };
    };
  }

  close(): void {
    this.programs?.dispose();
  }
}

async function sourceOf(kernel: string): Promise<string> {
  const header = await kernelFile("c/kernel.h");
  return (await kernelFile(`c/${kernel}.c`)).replace('#include "kernel.h"', () => header);
}
