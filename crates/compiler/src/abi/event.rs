//! What an instrumented or traced program reports, and the kinds of such events.
//!
//! In the kinds up to `TICK`, `large` is the count of operations so far on this worker, and
//! `small` the packed location of the last line that ran.

use serde::{Deserialize, Serialize};

/// Sixteen little-endian bytes: `kind | site << 8`, `small`, `large`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub tag: u32,
    pub small: u32,
    pub large: u64,
}

impl Event {
    pub const SIZE: usize = 16;

    pub fn kind(self) -> u8 {
        self.tag as u8
    }

    pub fn site(self) -> usize {
        (self.tag >> 8) as usize
    }

    pub fn from_bytes(bytes: &[u8; Event::SIZE]) -> Event {
        let bits = u128::from_le_bytes(*bytes);
        Event { tag: bits as u32, small: (bits >> 32) as u32, large: (bits >> 64) as u64 }
    }
}

/// A child begins. Spawning a function makes no `CALL`.
pub const SPAWN: u8 = 0;
/// The child is over, and its continuation is next in serial order.
pub const CHILD_END: u8 = 1;
/// A plain call of a function that can spawn, or a `cilk_for`.
pub const CALL: u8 = 2;
pub const RETURN: u8 = 3;
/// May come when the scope has no child to wait for.
pub const SYNC: u8 = 4;
/// `wsp_getworkspan` was called.
pub const MARK: u8 = 5;
/// `main` returned.
pub const END: u8 = 6;
/// Only brings the count up to date; comes before a `call` and a periodic flush.
pub const TICK: u8 = 7;
/// `large` is an integer argument of the `SPAWN` or `CALL` just before. At most three.
pub const ARGUMENT: u8 = 8;
/// The running strand starts on a `cilk_for` chunk: `small` iterations from number `large`.
pub const CHUNK: u8 = 9;
/// `large` is the count of floating-point operations so far. Precedes `MARK`, `END`, flushes.
pub const FLOPS: u8 = 10;
/// Likewise, for bytes loaded and stored.
pub const BYTES: u8 = 11;
/// The program is about to touch memory at `small`. `large` is the size, with the packed location
/// in its high half. A site of `n + 1` says that the address was computed from variable `n`'s.
pub const READ: u8 = 12;
pub const WRITE: u8 = 13;
pub const ATOMIC_READ: u8 = 14;
pub const ATOMIC_WRITE: u8 = 15;
/// A function that has variables in memory begins.
pub const ENTER: u8 = 16;
pub const LEAVE: u8 = 17;
/// The variable that the site indexes now has `large` bytes at `small`, below all that live.
pub const VARIABLE: u8 = 18;
/// The `large` bytes at `small` are about to hold the arguments or result of a new call.
pub const FRESH: u8 = 19;
/// In the accesses flavour: the `large` bytes at `small` are a reducer, about to be used.
pub const VIEW: u8 = 20;
/// Kinds from here on are libc's notes.
pub const FIRST_NOTE: u8 = 32;
/// The heap handed out `small` bytes at address `large`.
pub const ALLOCATE: u8 = FIRST_NOTE;
/// The `small` bytes at address `large` were freed.
pub const FREE: u8 = FIRST_NOTE + 1;
/// The running strand took the lock at address `large`.
pub const LOCK: u8 = FIRST_NOTE + 2;
/// The running strand is about to release the lock at address `large`.
pub const UNLOCK: u8 = FIRST_NOTE + 3;
