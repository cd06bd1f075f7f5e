// The exports of runtime-wasm. The build puts wasm-bindgen's `runtime_wasm.js` beside the bundled
// scripts; these types are written by hand so that the scripts can be checked without a build.

export default function loadEngine(from?: {
  module_or_path: WebAssembly.Module;
  memory?: WebAssembly.Memory;
}): Promise<unknown>;

/** Starts Rayon's pool. It needs cross-origin isolation. */
export function initThreadPool(threads: number): Promise<unknown>;

export interface AnalyserPort {
  isCancelled(id: number): boolean;
  progress(id: number, bytes: Uint8Array<ArrayBuffer>): void;
  reply(id: number, bytes: Uint8Array<ArrayBuffer>, isPartial: boolean, attachment?: Blob): void;
}

export class Analyser {
  constructor(port: AnalyserPort);
  /** Replies before it returns, unless the request starts a sweep. */
  handle(id: number, request: Uint8Array, attachment?: Blob): void;
  cancel(id: number): void;
  isSweeping(): boolean;
  advanceSweeps(hasPool: boolean): void;
}

/** A request to the runner takes one or more passes, each a run of the program on its workers. */
export class Coordinator {
  begin(request: Uint8Array): void;
  /** How many workers must now call `work`; 0 once the reply is ready. */
  startPass(): number;
  program(): WebAssembly.Module;
  memory(): WebAssembly.Memory;
  /** Whether another pass follows. */
  finishPass(): boolean;
  reply(): Uint8Array;
  stop(): void;
}

/** Takes part in the current pass, and returns when it is over. */
export function work(worker: number, program: WebAssembly.Module, memory: WebAssembly.Memory): void;

/** Answers how many workers must now call `workOnGraph`. */
export function beginGraphRun(request: Uint8Array, attachment?: Blob): number;
export function workOnGraph(worker: number): void;
export function stopGraphRun(): void;
export function finishGraphRun(): Uint8Array;

export function engineModule(): WebAssembly.Module;
export function engineMemory(): WebAssembly.Memory;

export class RunSummary {
  output: string;
  ending: string;
  milliseconds: number;
  steals: number;
  free(): void;
}

export function buildImage(
  source: string,
  flavour: string,
  defines: string[],
  grain?: number,
): Uint8Array;
export function encodeRun(
  image: Uint8Array,
  argv: string[],
  workers: number,
  warmUp: boolean,
  publishesAll: boolean,
): Uint8Array;
export function decodeRun(reply: Uint8Array): RunSummary;
