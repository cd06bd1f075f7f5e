// Times a kernel on every contender, in turns, so that a slow moment falls on all alike.

import type { FromComparison, Timings, ToComparison, Trial } from "./comparison/messages.ts";
import { RayonPools } from "./comparison/rayon.ts";
import { SpanlabRunner } from "./comparison/spanlab.ts";
import { messageOf } from "./shared/errors.ts";

/** These rounds let the browser move the code to its optimising tier. */
const WARM_UP_ROUNDS = 2;
/** Lets the last contender's workers go to sleep. */
const PAUSE_MILLISECONDS = 20;

const spanlab = new SpanlabRunner();
const rayon = new RayonPools();
let current: Promise<void> = Promise.resolve();
let isClosing = false;

self.onmessage = async ({ data }: MessageEvent<ToComparison>) => {
  if (data.kind === "time") {
    current = time(data.trial).then(
      (timings) => post({ kind: "timed", timings }),
      (error) => post({ kind: "failed", reason: messageOf(error) }),
    );
    return;
  }
  // A worker that is ended in mid-run keeps its core busy for longer than the run would take.
  isClosing = true;
  await current;
  spanlab.close();
  rayon.close();
  post({ kind: "closed" });
};

async function time({ kernel, workers, samples }: Trial): Promise<Timings> {
  const timings: Timings = {
    checksum: "",
    serial: [],
    parallel: workers.map((count) => ({ workers: count, spanlab: [], rayon: [] })),
  };
  const turns = [
    { name: "the serial program", run: spanlab.contender("serial", 1), times: timings.serial },
    ...timings.parallel.flatMap((on) => [
      { name: "Spanlab", run: spanlab.contender("parallel", on.workers), times: on.spanlab },
      { name: "Rayon", run: rayon.contender(on.workers), times: on.rayon },
    ]),
  ];
  const total = (WARM_UP_ROUNDS + samples) * turns.length;
  let done = 0;
  for (let round = -WARM_UP_ROUNDS; round < samples; round++) {
    for (const { name, run, times } of turns) {
      post({ kind: "progress", done: done++, total });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      if (isClosing) return timings;
      const { milliseconds, checksum } = await run(kernel);
      timings.checksum ||= checksum;
      if (checksum !== timings.checksum) {
        throw new Error(`${kernel} gave ${timings.checksum} at first, but ${checksum} on ${name}.`);
      }
      if (round >= 0) times.push(milliseconds);
    }
  }
  return timings;
}

function post(message: FromComparison): void {
  self.postMessage(message);
}
