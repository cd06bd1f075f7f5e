// What passes between a page and the worker that compares Spanlab's runtime with Rayon.

export interface Trial {
  kernel: string;
  /** Both runtimes run on each of these numbers of workers. */
  workers: number[];
  samples: number;
}

/** Every sample, in milliseconds. */
export interface Timings {
  /** What every run printed. */
  checksum: string;
  serial: number[];
  parallel: { workers: number; spanlab: number[]; rayon: number[] }[];
}

export type ToComparison = { kind: "time"; trial: Trial } | { kind: "close" };

export type FromComparison =
  | { kind: "progress"; done: number; total: number }
  | { kind: "timed"; timings: Timings }
  | { kind: "failed"; reason: string }
  | { kind: "closed" };
