// What the page, the runner's coordinator and its pool of workers say to each other.

/** A compiled program, or a task graph. */
export type RunKind = "run" | "run-graph";

export type ToCoordinator =
  { kind: RunKind; request: Uint8Array; attachment?: Blob } | { kind: "stop" };

export type FromCoordinator =
  | { kind: "alive"; lifeLock: string | undefined }
  /** `isSpent` means that a worker never came back, so the whole runner must be replaced. */
  | { kind: "reply"; reply: Uint8Array; isSpent: boolean }
  | { kind: "failed"; reason: string };

export type ToPoolWorker =
  | { kind: "load"; engine: WebAssembly.Module; memory: WebAssembly.Memory }
  | { kind: "work-on-graph"; worker: number }
  | { kind: "work"; worker: number; program: WebAssembly.Module; memory: WebAssembly.Memory };

export type FromPoolWorker =
  { kind: "done"; lifeLock?: string | undefined } | { kind: "failed"; reason: string };
