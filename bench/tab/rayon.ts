import type { Contender } from "./contender.ts";

export function rayon(workers: number): Contender {
  const script = new URL("./rayon-worker.js", import.meta.url);
  const worker = new Worker(script, { type: "module", name: String(workers) });
  return (kernel) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(`Rayon's ${kernel} failed: ${message}`));
      worker.postMessage(kernel);
    });
}
