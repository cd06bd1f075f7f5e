//! What the parallel and traced flavours add. Each worker has its own instance of the module.
//!
//! Imports:
//! - `wants_more() -> i32`: whether this worker's deque shows thieves too few continuations.
//! - `publish(record)`: puts the oldest private continuation at the tail of that deque.
//! - `pop(stack) -> i32`: takes back the newest published one; answers [`Popped`].
//! - `event(tag, small: i32, large: i64)`, in the traced flavour only.
//!
//! Exports:
//! - `attach(worker, stack_limit: i32)` makes the instance that worker. It comes before `start`.
//! - `resume(record, victim, stack) -> views` runs a stolen continuation as far as its sync.
//! - `merge(views, stack)` reduces a finished segment's views into the running segment's.

/// Each worker has a word of flags, on a cache line of its own.
pub const fn flags_address(worker: u32) -> u32 {
    FIRST_FLAGS + worker * FLAGS_SPACING
}

pub const FIRST_FLAGS: u32 = super::NULL_GUARD;
pub const FLAGS_SPACING: u32 = 128;
/// The byte that the worker itself sets, so that its next spawn publishes.
pub const EAGER_BYTE: u32 = 0;
/// The byte that a thief sets, so that the victim publishes more. Loops poll it too.
pub const ASKED_BYTE: u32 = 2;
/// The byte that makes the worker trap. Loops poll it too.
pub const STOP_BYTE: u32 = 3;

/// Room for the private deque, at the low end of the worker's stack. Each entry belongs to a
/// different live call, and an engine's own stack ends long before 65,536 of them.
pub const PRIVATE_DEQUE_SIZE: u32 = 65_536 * 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Popped {
    /// The worker goes on with the continuation.
    Kept = 0,
    /// If the worker owns the frame, the join is over by now.
    Stolen = 1,
    /// The run was stopped meanwhile.
    Stopped = 2,
}
