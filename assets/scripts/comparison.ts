// A page's handle on the comparison with Rayon. The Rayon lab and the benchmark both use it.

import type { FromComparison, Timings, ToComparison, Trial } from "./comparison/messages.ts";

export { kernelFile } from "./comparison/sources.ts";

/** How long the run in progress has to end by itself, before its workers are ended for it. */
const GRACE_MILLISECONDS = 5000;

/** A new comparison waits for the one before to let go of the cores. */
let lastClosing: Promise<void> = Promise.resolve();

export function openComparison(): Comparison {
  return new Comparison();
}

export class Comparison {
  private readonly worker = new Worker(new URL("./comparison-worker.js", import.meta.url), {
    type: "module",
    name: "comparison",
  });
  private readonly failure = new Promise<never>((_, reject) => {
    this.worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || "A script could not be downloaded."));
    };
  });
  private isClosed = false;

  /** One trial at a time. It rejects if any run fails or gives another result than the rest. */
  time(trial: Trial, report?: (done: number, total: number) => void): Promise<Timings> {
    const answer = new Promise<Timings>((resolve, reject) => {
      this.worker.onmessage = ({ data }: MessageEvent<FromComparison>) => {
        if (data.kind === "progress") report?.(data.done, data.total);
        if (data.kind === "timed") resolve(data.timings);
        if (data.kind === "failed") reject(new Error(data.reason));
      };
      lastClosing.then(() => this.isClosed || this.post({ kind: "time", trial }));
    });
    return Promise.race([answer, this.failure]);
  }

  /** Ends every worker of both runtimes. A trial in progress is never heard of again. */
  close(): Promise<void> {
    this.isClosed = true;
    const ended = new Promise<void>((resolve) => {
      this.worker.onmessage = ({ data }: MessageEvent<FromComparison>) => {
        if (data.kind === "closed") resolve();
      };
      this.failure.catch(() => resolve());
      setTimeout(resolve, GRACE_MILLISECONDS);
      this.post({ kind: "close" });
    });
    lastClosing = Promise.all([lastClosing, ended]).then(() => this.worker.terminate());
    return lastClosing;
  }

  private post(message: ToComparison): void {
    this.worker.postMessage(message);
  }
}
