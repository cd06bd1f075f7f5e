//! The shape and policies of the caches.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::MOST_LEVELS;
use crate::machine::Profile;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hierarchy {
    /// From the processor outward.
    pub levels: Vec<Level>,
    /// In cycles, beyond the time spent in the caches.
    pub memory_latency: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub sets: u32,
    pub ways: u32,
    /// In bytes.
    pub line: u32,
    pub replacement: Replacement,
    pub write: WritePolicy,
    pub allocates_on_write: bool,
    /// The cycles that every access to this level takes, hit or miss.
    pub latency: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Replacement {
    LeastRecentlyUsed,
    FirstInFirstOut,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WritePolicy {
    Back,
    Through,
}

/// The three fields of an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub tag: u64,
    pub set: u32,
    pub offset: u32,
}

/// Why no such cache can be built. It starts in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeometryError(pub String);

const LONGEST_LINE: u32 = 4096;
/// 128 MiB in lines of 64 bytes.
const LARGEST_MEASURED_LINES: u64 = 1 << 21;
/// In all the levels together. Each line takes about 64 bytes to simulate.
const MOST_LINES: u64 = 2_500_000;

impl Hierarchy {
    pub fn new(levels: Vec<Level>) -> Hierarchy {
        Hierarchy { levels, memory_latency: 100 }
    }

    /// For a tool that simulates no cache, but needs its accesses cut at lines.
    pub fn of_one_line() -> Hierarchy {
        Hierarchy::new(vec![Level::new(1, 1, 64)])
    }

    /// A profile gives only sizes, so the rest is what most processors have. A machine with no
    /// cache gets one of a single line.
    pub fn of(profile: &Profile) -> Hierarchy {
        let sizes = profile.caches.iter().map(|cache| cache.bytes);
        let sizes = sizes.chain(profile.caches.is_empty().then_some(64));
        Hierarchy::new(sizes.map(|bytes| Level::of_size(bytes, 8, 64)).collect())
    }

    /// Each of `workers` has a first level of its own.
    pub fn check(&self, workers: u32) -> Result<(), GeometryError> {
        let count = self.levels.len();
        if !(1..=MOST_LEVELS).contains(&count) {
            return Err(GeometryError(format!(
                "there can be 1 to {MOST_LEVELS} levels, not {count}"
            )));
        }
        let (mut line_above, mut room) = (1, MOST_LINES);
        for (level, number) in self.levels.iter().zip(1..) {
            let copies = if number == 1 { workers } else { 1 };
            if let Some(flaw) = level.flaw(line_above, copies, room) {
                return Err(GeometryError(format!("L{number} {flaw}")));
            }
            line_above = level.line;
            room -= level.lines() * u64::from(copies);
        }
        Ok(())
    }
}

impl Level {
    /// With LRU, write-back and write-allocate, and a latency of one cycle.
    pub fn new(sets: u32, ways: u32, line: u32) -> Level {
        Level {
            sets,
            ways,
            line,
            replacement: Replacement::LeastRecentlyUsed,
            write: WritePolicy::Back,
            allocates_on_write: true,
            latency: 1,
        }
    }

    /// The nearest that can be built to a measured size. Sets come in powers of two, so it takes
    /// up to twice the ways to make up the rest.
    pub fn of_size(bytes: u64, ways: u32, line: u32) -> Level {
        let lines = (bytes / u64::from(line.max(1))).clamp(1, LARGEST_MEASURED_LINES) as u32;
        let sets = 1 << (lines / ways.max(1)).max(1).ilog2();
        Level::new(sets, lines / sets, line)
    }

    pub fn lines(&self) -> u64 {
        u64::from(self.sets) * u64::from(self.ways)
    }

    pub fn bytes(&self) -> u64 {
        self.lines() * u64::from(self.line)
    }

    pub fn offset_bits(&self) -> u32 {
        self.line.trailing_zeros()
    }

    pub fn set_bits(&self) -> u32 {
        self.sets.trailing_zeros()
    }

    pub fn split(&self, address: u64) -> Split {
        let block = address >> self.offset_bits();
        Split {
            tag: block >> self.set_bits(),
            set: block as u32 & (self.sets - 1),
            offset: address as u32 & (self.line - 1),
        }
    }

    fn flaw(&self, line_above: u32, copies: u32, room: u64) -> Option<String> {
        let Level { sets, ways, line, .. } = *self;
        Some(if !sets.is_power_of_two() {
            format!(
                "cannot have {sets} sets: bits of the address choose the set, \
                 so the number of sets must be a power of two"
            )
        } else if ways == 0 {
            "cannot have 0 ways: a set holds at least one line".to_owned()
        } else if !line.is_power_of_two() || line > LONGEST_LINE {
            format!(
                "cannot have a line of {line} bytes: \
                 the line size must be a power of two, up to {LONGEST_LINE}"
            )
        } else if line < line_above {
            format!(
                "cannot have a line of {line} bytes: \
                 it must fill the lines of the level before it, which have {line_above}"
            )
        } else if self.lines().saturating_mul(copies.into()) > room {
            let each =
                if copies > 1 { format!(" for each of {copies} workers") } else { "".into() };
            format!(
                "cannot have {sets} sets of {ways} ways{each}: \
                 the limit is {MOST_LINES} lines in all the levels together"
            )
        } else {
            return None;
        })
    }
}

impl Replacement {
    pub const ALL: [Replacement; 3] =
        [Replacement::LeastRecentlyUsed, Replacement::FirstInFirstOut, Replacement::Random];

    pub fn key(self) -> &'static str {
        match self {
            Replacement::LeastRecentlyUsed => "lru",
            Replacement::FirstInFirstOut => "fifo",
            Replacement::Random => "random",
        }
    }

    /// An unknown key gives LRU.
    pub fn from_key(key: &str) -> Replacement {
        let known = Replacement::ALL.into_iter().find(|policy| policy.key() == key);
        known.unwrap_or(Replacement::LeastRecentlyUsed)
    }
}

impl fmt::Display for GeometryError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for GeometryError {}
