// What the page (app/src/engine/analysis/connection.rs) and an analysis worker say to each other.
// All bytes are postcard encodings of the types in crates/protocol.

export type ToWorker =
  /** Comes first. A request is cancelled when the flag at its id, modulo the length, holds its id. */
  | { kind: "start"; cancelFlags: Int32Array | undefined }
  | { kind: "request"; id: number; bytes: Uint8Array }
  | { kind: "cancel"; id: number };

export type FromWorker =
  /** The lock is held for as long as the worker lives. */
  | { kind: "ready"; lifeLock: string | undefined }
  | { kind: "started"; id: number }
  | { kind: "progress"; id: number; bytes: Uint8Array }
  | { kind: "reply"; id: number; bytes: Uint8Array; isPartial: boolean }
  | { kind: "failed"; reason: string };
