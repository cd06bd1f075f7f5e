// The page's handle on the runner: an engine of its own, which can be thrown away at any time.

import type { FromCoordinator, RunKind, ToCoordinator } from "./runner/messages.ts";
import { NOT_DOWNLOADED } from "./shared/errors.ts";
import { KILLED, onDeath } from "./shared/life.ts";

/** How long a stopped program has to end by itself, before its workers are ended for it. */
const GRACE_MILLISECONDS = 70;

interface Pending {
  resolve(reply: Uint8Array | undefined): void;
  reject(error: Error): void;
  watchdog?: ReturnType<typeof setTimeout>;
}

export class Runner {
  private coordinator: Worker | undefined;
  private pending: Pending | undefined;
  private lastRun: Promise<unknown> = Promise.resolve();
  private stops = 0;

  /**
   * Takes the postcard of a `RunRequest`, and gives that of a `RunReply`, or nothing if the run was
   * stopped by force. For a graph they are a `Setup` and a `GraphRunReply`. Runs take turns.
   */
  run(
    request: Uint8Array,
    kind: RunKind = "run",
    attachment?: Blob,
  ): Promise<Uint8Array | undefined> {
    const stopsBefore = this.stops;
    const run = this.lastRun.then(() =>
      this.stops === stopsBefore ? this.send({ kind, request, attachment }) : undefined,
    );
    this.lastRun = run.catch(() => {});
    return run;
  }

  stop(): void {
    this.stops += 1;
    if (!this.pending) return;
    this.post({ kind: "stop" });
    this.pending.watchdog ??= setTimeout(() => {
      this.dispose();
      this.settle()?.resolve(undefined);
    }, GRACE_MILLISECONDS);
  }

  /** Ends the coordinator, and with it the workers that it started. */
  dispose(): void {
    this.coordinator?.terminate();
    this.coordinator = undefined;
  }

  private send(message: ToCoordinator): Promise<Uint8Array | undefined> {
    return new Promise((resolve, reject) => {
      this.coordinator ??= this.start();
      this.pending = { resolve, reject };
      this.post(message);
    });
  }

  private start(): Worker {
    const address = new URL("./runner-coordinator.js", import.meta.url);
    const worker = new Worker(address, { type: "module", name: "runner" });
    const receive = (message: FromCoordinator): void => {
      if (worker !== this.coordinator) return;
      if (message.kind !== "alive") this.receive(message);
      else onDeath(message.lifeLock, () => receive({ kind: "failed", reason: KILLED }));
    };
    worker.onmessage = ({ data }: MessageEvent<FromCoordinator>) => receive(data);
    worker.onerror = (event) =>
      receive({ kind: "failed", reason: event.message || NOT_DOWNLOADED });
    return worker;
  }

  private receive(message: Exclude<FromCoordinator, { kind: "alive" }>): void {
    if (message.kind === "failed" || message.isSpent) this.dispose();
    if (message.kind === "failed") this.settle()?.reject(new Error(message.reason));
    else this.settle()?.resolve(message.reply);
  }

  private settle(): Pending | undefined {
    const pending = this.pending;
    this.pending = undefined;
    clearTimeout(pending?.watchdog);
    return pending;
  }

  private post(message: ToCoordinator): void {
    this.coordinator?.postMessage(message);
  }
}
