// Leads the runner's workers through a request. It runs no program itself, so it always hears Stop.
// Without cross-origin isolation memory cannot be passed on, and it has to be the only worker.

import loadEngine, {
  beginGraphRun,
  Coordinator,
  finishGraphRun,
  stopGraphRun,
  work,
  workOnGraph,
} from "runtime-wasm";
import type { FromCoordinator, ToCoordinator } from "./runner/messages.ts";
import { Pool } from "./runner/pool.ts";
import { messageOf } from "./shared/errors.ts";
import { holdLifeLock, KILLED } from "./shared/life.ts";

/** Time for the browser to finish optimising what a warm-up showed to be hot. */
const TIER_UP_MILLISECONDS = 25;
/** How long the other workers have to come back once one has ended the run. */
const STRAGGLER_MILLISECONDS = 1000;

const pool = new Pool(() => post({ kind: "failed", reason: KILLED }));
let isStopped = false;
const ready = holdLifeLock()
  .then((lifeLock) => post({ kind: "alive", lifeLock }))
  .then(() => loadEngine())
  .then(() => new Coordinator());

self.onmessage = ({ data }: MessageEvent<ToCoordinator>) => {
  ready
    .then((coordinator) => {
      if (data.kind === "stop") return stop(coordinator);
      return data.kind === "run"
        ? run(coordinator, data.request)
        : runGraph(data.request, data.attachment);
    })
    .catch((error) => post({ kind: "failed", reason: messageOf(error) }));
};

function stop(coordinator: Coordinator): void {
  isStopped = true;
  coordinator.stop();
  stopGraphRun();
}

async function run(coordinator: Coordinator, request: Uint8Array): Promise<void> {
  isStopped = false;
  coordinator.begin(request);
  let allCameBack = true;
  for (let workers = coordinator.startPass(); workers > 0; workers = coordinator.startPass()) {
    if (isStopped) coordinator.stop();
    const [program, memory] = [coordinator.program(), coordinator.memory()];
    if (crossOriginIsolated) {
      const order = (worker: number) => ({ kind: "work", worker, program, memory }) as const;
      allCameBack = await pool.run(workers, order, STRAGGLER_MILLISECONDS);
    } else {
      work(0, program, memory);
    }
    const wasRehearsal = coordinator.finishPass();
    if (!allCameBack) break;
    if (wasRehearsal) await new Promise((resolve) => setTimeout(resolve, TIER_UP_MILLISECONDS));
  }
  post({ kind: "reply", reply: coordinator.reply(), isSpent: !allCameBack });
}

async function runGraph(request: Uint8Array, attachment?: Blob): Promise<void> {
  const workers = beginGraphRun(request, attachment);
  let allCameBack = true;
  if (crossOriginIsolated) {
    const order = (worker: number) => ({ kind: "work-on-graph", worker }) as const;
    allCameBack = await pool.run(workers, order, STRAGGLER_MILLISECONDS);
  } else {
    workOnGraph(0);
  }
  post({ kind: "reply", reply: finishGraphRun(), isSpent: !allCameBack });
}

function post(message: FromCoordinator): void {
  self.postMessage(message);
}
