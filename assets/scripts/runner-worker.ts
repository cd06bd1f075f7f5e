// One worker of the runner's pool.

import loadEngine, { work } from "runtime-wasm";
import { describe, type FromPoolWorker, type ToPoolWorker } from "./runner/messages.ts";

self.onmessage = async ({ data }: MessageEvent<ToPoolWorker>) => {
  let answer: FromPoolWorker = { kind: "done" };
  try {
    if (data.kind === "load")
      await loadEngine({ module_or_path: data.engine, memory: data.memory });
    else work(data.worker, data.program, data.memory);
  } catch (error) {
    answer = { kind: "failed", reason: describe(error) };
  }
  self.postMessage(answer);
};
