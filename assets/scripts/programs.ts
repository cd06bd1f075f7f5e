// Compiles and runs Cilk C from a script, for the benchmark and the runtime's tests. It uses the
// same compiler and runner as the Lab, but compiles on the calling thread.

import loadEngine, { buildImage, decodeRun, encodeRun } from "runtime-wasm";
import { Runner } from "./runner.ts";

/** The last three are the parallel flavour, with loops that are dealt out and not stolen. */
export type Flavour = "serial" | "parallel" | "traced" | "static" | "cyclic" | "chunked";

export interface RunOptions {
  workers: number;
  warmUp?: boolean;
  publishesAll?: boolean;
  arguments?: string[];
}

export interface RunResult {
  output: string;
  /** `exit 0`, `stopped`, or a fault's message. */
  ending: string;
  /** Of the marked region, or of the whole program. */
  milliseconds: number;
  steals: number;
}

export class Programs {
  private runner = new Runner();

  static async load(): Promise<Programs> {
    await loadEngine();
    return new Programs();
  }

  /** Throws the diagnostics if the source does not compile. */
  build(
    source: string,
    flavour: Flavour,
    defines: Record<string, string | number> = {},
    grain?: number,
  ): Uint8Array {
    return buildImage(source, flavour, Object.entries(defines).flat().map(String), grain);
  }

  async run(image: Uint8Array, options: RunOptions): Promise<RunResult> {
    const request = encodeRun(
      image,
      options.arguments ?? [],
      options.workers,
      options.warmUp ?? false,
      options.publishesAll ?? false,
    );
    const reply = await this.runner.run(request);
    if (!reply) return { output: "", ending: "stopped", milliseconds: 0, steals: 0 };
    const summary = decodeRun(reply);
    const { output, ending, milliseconds, steals } = summary;
    summary.free();
    return { output, ending, milliseconds, steals };
  }

  stop(): void {
    this.runner.stop();
  }

  /** Ends the workers. A later run starts new ones. */
  dispose(): void {
    this.runner.dispose();
  }
}
