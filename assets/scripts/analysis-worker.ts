// Hands the page's requests to the engine's `Analyser`, and keeps its sweeps moving between them.

import loadEngine, { Analyser, type AnalyserPort, initThreadPool } from "runtime-wasm";
import type { FromWorker, ToWorker } from "./analysis/messages.ts";
import { messageOf } from "./shared/errors.ts";
import { holdLifeLock } from "./shared/life.ts";

const LARGEST_POOL = 8;
const SWEEP_POLL_MILLISECONDS = 2;

let cancelFlags: Int32Array | undefined;
let isSweeping = false;
let pool: Promise<unknown> | undefined;

const port: AnalyserPort = {
  isCancelled: (id) => !!cancelFlags && Atomics.load(cancelFlags, id % cancelFlags.length) === id,
  progress: (id, bytes) => post({ kind: "progress", id, bytes }),
  reply: (id, bytes, isPartial, attachment) =>
    post({ kind: "reply", id, bytes, isPartial, attachment }, [bytes.buffer]),
};

const ready = start();

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  // Callbacks on one promise run in order, so messages keep theirs while the engine loads.
  ready.then((analyser) => analyser && receive(analyser, data)).catch(crash);
};

async function start(): Promise<Analyser | undefined> {
  try {
    await loadEngine();
  } catch (error) {
    post({ kind: "failed", reason: `The engine could not be loaded: ${messageOf(error)}` });
    return undefined;
  }
  post({ kind: "ready", lifeLock: await holdLifeLock() });
  return new Analyser(port);
}

function receive(analyser: Analyser, message: ToWorker): void {
  switch (message.kind) {
    case "start":
      cancelFlags = message.cancelFlags;
      break;
    case "cancel":
      analyser.cancel(message.id);
      break;
    case "request":
      post({ kind: "started", id: message.id });
      analyser.handle(message.id, message.bytes, message.attachment);
      if (analyser.isSweeping() && !isSweeping) sweep(analyser).catch(crash);
      break;
  }
}

async function sweep(analyser: Analyser): Promise<void> {
  isSweeping = true;
  if (crossOriginIsolated) {
    // One core is left for the page and its pictures.
    pool ??= initThreadPool(Math.max(1, Math.min(LARGEST_POOL, navigator.hardwareConcurrency - 1)));
    await pool;
  }
  do {
    analyser.advanceSweeps(crossOriginIsolated);
    await new Promise((resolve) => setTimeout(resolve, SWEEP_POLL_MILLISECONDS));
  } while (analyser.isSweeping());
  isSweeping = false;
}

/** After a trap in its own code the engine cannot be trusted, so the page replaces this worker. */
function crash(error: unknown): void {
  post({ kind: "failed", reason: `The engine stopped unexpectedly: ${messageOf(error)}` });
}

function post(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}
