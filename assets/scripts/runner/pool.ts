// The runner's workers. They share the engine's memory, and sleep in their event loops between runs.

import { engineMemory, engineModule } from "runtime-wasm";
import { NOT_DOWNLOADED } from "../shared/errors.ts";
import { onDeath } from "../shared/life.ts";
import type { FromPoolWorker, ToPoolWorker } from "./messages.ts";

export class Pool {
  /** Kept for good: the engine cannot take back the stack of a worker that has ended. */
  private workers: Worker[] = [];

  constructor(private readonly onKilled: () => void) {}

  /**
   * Gives `count` workers their orders. The first to come back has ended the run; the answer is
   * whether the rest followed within `patience` milliseconds.
   */
  async run(
    count: number,
    order: (worker: number) => ToPoolWorker,
    patience: number,
  ): Promise<boolean> {
    await this.grow(count);
    const runs = this.workers.slice(0, count).map((each, worker) => ask(each, order(worker)));
    const allBack = Promise.all(runs).then(() => true);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tooLate = Promise.race(runs).then(
      () =>
        new Promise<boolean>((resolve) => {
          timer = setTimeout(resolve, patience, false);
        }),
    );
    return Promise.race([allBack, tooLate]).finally(() => clearTimeout(timer));
  }

  /** One at a time: Firefox, when a script drives it, can hang if many start at once. */
  private async grow(count: number): Promise<void> {
    while (this.workers.length < count) {
      const address = new URL("./runner-worker.js", import.meta.url);
      const worker = new Worker(address, { type: "module", name: `worker ${this.workers.length}` });
      this.workers.push(worker);
      const load = { kind: "load", engine: engineModule(), memory: engineMemory() } as const;
      onDeath(await ask(worker, load), this.onKilled);
    }
  }
}

/** Gives the life lock of a worker that has just loaded. */
function ask(worker: Worker, message: ToPoolWorker): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<FromPoolWorker>) =>
      data.kind === "done" ? resolve(data.lifeLock) : reject(new Error(data.reason));
    worker.onerror = (event) => reject(new Error(event.message || NOT_DOWNLOADED));
    worker.postMessage(message);
  });
}
