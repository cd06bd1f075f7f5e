// One worker of the runner's pool.

import loadEngine, { work, workOnGraph } from "runtime-wasm";
import type { FromPoolWorker, ToPoolWorker } from "./runner/messages.ts";
import { messageOf } from "./shared/errors.ts";
import { holdLifeLock } from "./shared/life.ts";

self.onmessage = async ({ data }: MessageEvent<ToPoolWorker>) => {
  let answer: FromPoolWorker = { kind: "done" };
  try {
    if (data.kind === "load") {
      await loadEngine({ module_or_path: data.engine, memory: data.memory });
      answer.lifeLock = await holdLifeLock();
    } else if (data.kind === "work-on-graph") {
      workOnGraph(data.worker);
    } else {
      work(data.worker, data.program, data.memory);
    }
  } catch (error) {
    answer = { kind: "failed", reason: messageOf(error) };
  }
  self.postMessage(answer);
};
