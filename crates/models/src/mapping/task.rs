//! What is known about the work, apart from any hardware.

use serde::{Deserialize, Serialize};

pub const MOST_TASKS: usize = 12;
/// A description is of this many items. Other sizes are scaled from it.
pub const DESCRIBED_ITEMS: u32 = 1024;
/// From this stride on, each access has a cache line to itself.
const ELEMENTS_PER_LINE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub operations: f64,
    pub bytes: f64,
    /// In elements, of those accesses that jump.
    pub stride: f64,
    /// The share of the accesses that do.
    pub jumping: f64,
    /// Work over span.
    pub parallelism: f64,
    /// How often all its parts have to meet. The last time is at its end.
    pub syncs: f64,
}

/// One operator at one size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shape {
    /// Indexes the descriptions.
    pub operator: usize,
    pub items: u32,
}

impl Task {
    /// More items make a parallel task wider and a serial one longer.
    pub fn with_items(&self, items: u32) -> Task {
        let scale = f64::from(items) / f64::from(DESCRIBED_ITEMS);
        Task {
            operations: self.operations * scale,
            bytes: self.bytes * scale,
            parallelism: 1.0 + (self.parallelism - 1.0) * scale,
            ..*self
        }
    }

    pub fn span(&self) -> f64 {
        self.operations / self.parallelism
    }

    pub fn can_be_split(&self) -> bool {
        self.parallelism >= 2.0
    }

    /// From 0, when it walks memory in order, to 1, when every access is to a new line.
    pub fn scatter(&self) -> f64 {
        self.jumping * (self.stride.min(ELEMENTS_PER_LINE) - 1.0) / (ELEMENTS_PER_LINE - 1.0)
    }
}

impl Shape {
    pub fn task(self, operators: &[Task]) -> Task {
        operators[self.operator].with_items(self.items)
    }

    /// The nearest power of two. Sizes that share one behave alike in the caches.
    pub fn octave(self) -> u32 {
        (u64::from(self.items).pow(2) * 2).max(1).ilog2() / 2
    }
}
