// What the page (app/src/engine/analysis/connection.rs) and an analysis worker say to each other.
// All bytes are postcard encodings of the types in crates/protocol.
// An attachment is the whole of a long text, whose start is in the bytes.

export type ToWorker =
  /** Comes first. A request is cancelled when the flag at its id, modulo the length, holds its id. */
  | { kind: "start"; cancelFlags: Int32Array | undefined }
  | { kind: "request"; id: number; bytes: Uint8Array; attachment?: Blob }
  | { kind: "cancel"; id: number };

export type FromWorker =
  /** The lock is held for as long as the worker lives. */
  | { kind: "ready"; lifeLock: string | undefined }
  | { kind: "started"; id: number }
  | { kind: "progress"; id: number; bytes: Uint8Array }
  | { kind: "reply"; id: number; bytes: Uint8Array; isPartial: boolean; attachment?: Blob }
  | { kind: "failed"; reason: string };
