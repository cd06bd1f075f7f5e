// Times a kernel on every contender, in turns, so that a slow moment falls on all alike.

import type { Contender } from "./contender.ts";
import { rayon } from "./rayon.ts";
import { spanlab } from "./spanlab.ts";

/** These rounds let the browser move the code to its optimising tier. */
const WARM_UP_ROUNDS = 2;
/** Lets the last contender's workers go to sleep. */
const PAUSE_MILLISECONDS = 20;

const contenders = {
  serial: spanlab("serial", 1),
  spanlab1: spanlab("parallel", 1),
  rayon1: rayon(1),
  spanlab2: spanlab("parallel", 2),
  rayon2: rayon(2),
} satisfies Record<string, Contender>;

/** Every sample, in milliseconds. */
export type Timings = Record<keyof typeof contenders, number[]>;

declare global {
  interface Window {
    timeKernel(kernel: string, samples: number): Promise<Timings>;
  }
}

window.timeKernel = async (kernel, samples) => {
  const timings: Timings = { serial: [], spanlab1: [], rayon1: [], spanlab2: [], rayon2: [] };
  const expected = (await contenders.rayon1(kernel)).checksum;
  for (let round = -WARM_UP_ROUNDS; round < samples; round++) {
    for (const name of Object.keys(timings) as (keyof Timings)[]) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      const { milliseconds, checksum } = await contenders[name](kernel);
      if (checksum !== expected) {
        throw new Error(`${kernel} gave ${checksum} on ${name}, but ${expected} on Rayon`);
      }
      if (round >= 0) timings[name].push(milliseconds);
    }
  }
  return timings;
};
