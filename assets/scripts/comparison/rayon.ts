// Rayon's side. A pool's size is fixed, so each size has a worker with a module of its own.

import { NOT_DOWNLOADED } from "../shared/errors.ts";
import type { Contender, Sample } from "./contender.ts";

export class RayonPools {
  private readonly pools = new Map<number, Worker>();

  contender(workers: number): Contender {
    return (kernel) =>
      new Promise((resolve, reject) => {
        const pool = this.pools.get(workers) ?? this.start(workers);
        const fail = (reason: string) => reject(new Error(`Rayon could not run: ${reason}`));
        pool.onmessage = ({ data }: MessageEvent<Sample | string>) =>
          typeof data === "string" ? fail(data) : resolve(data);
        pool.onerror = (event) => {
          event.preventDefault();
          fail(event.message || NOT_DOWNLOADED);
        };
        pool.postMessage(kernel);
      });
  }

  /** A pool's threads end with the worker that started them. Between runs they are asleep. */
  close(): void {
    for (const pool of this.pools.values()) pool.terminate();
    this.pools.clear();
  }

  private start(workers: number): Worker {
    const script = new URL("./rayon-worker.js", import.meta.url);
    const pool = new Worker(script, { type: "module", name: String(workers) });
    this.pools.set(workers, pool);
    return pool;
  }
}
