//! Caches, fed one access at a time. `docs/labs/cache.md` states the rules.
//!
//! A [`Simulator`] keeps no accesses, so its memory depends on the caches' size and on how much of
//! the address space is touched, but not on the length of the stream.

mod block_set;
mod buckets;
mod catalogue;
mod classifier;
mod counts;
mod curve;
mod footprint;
mod frame;
mod hierarchy;
mod interleave;
pub mod lab;
mod lines;
mod linked_lines;
mod one_cache;
mod packed_lines;
mod simulator;

use serde::{Deserialize, Serialize};

pub use catalogue::{Array, Catalogue, Cause, Origin, Share};
pub use counts::{Counts, LevelSummary, Outcome, Summary};
pub use curve::{CurvePoint, MissCurve};
pub use footprint::Footprint;
pub use frame::{ArrayMap, CacheView, Frame, Holder, ShownLine};
pub use hierarchy::{GeometryError, Hierarchy, Level, Replacement, Split, WritePolicy};
pub use interleave::Recording;
pub use simulator::{Effect, Simulator};

pub const MOST_LEVELS: usize = 3;
/// How many workers can have a private cache.
pub const MOST_WORKERS: u32 = 16;

/// A load or store within one line of the first level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    pub address: u64,
    /// Indexes [`Catalogue::origins`].
    pub origin: u32,
    pub size: u16,
    pub worker: u8,
    pub is_write: bool,
}

/// How many of the `size` bytes at `address` lie in the line that holds the first.
#[inline]
pub fn within_line(address: u64, size: u32, line: u32) -> u16 {
    size.min(line - (address as u32 & (line - 1))) as u16
}
