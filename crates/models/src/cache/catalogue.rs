//! Where accesses come from and what they touch, and the counts grouped by each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Counts, Simulator};
use crate::graph::Place;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalogue {
    pub origins: Vec<Origin>,
    pub arrays: Vec<Array>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub cause: Cause,
    /// Indexes [`Catalogue::arrays`].
    pub array: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Line(Place),
    /// In a trace: the address of the instruction before the access.
    Instruction(u64),
    Unknown,
}

/// A variable, the heap blocks of one line, or a region of a trace's addresses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Array {
    pub name: String,
    /// Whether `name[3]` names one of its elements.
    pub is_indexed: bool,
    pub start: u64,
    pub size: u64,
    /// In bytes, and never 0.
    pub element: u32,
    /// In bytes, or 0 unless it has two dimensions.
    pub row: u32,
}

/// The counts of one cause or array, level by level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// Any one of the origins that it sums.
    pub origin: Origin,
    pub levels: Vec<Counts>,
}

impl Catalogue {
    /// The most first-level misses come first.
    pub fn by_cause(&self, simulator: &Simulator) -> Vec<Share> {
        self.group(simulator, |origin| match origin.cause {
            Cause::Line(place) => (place.file.into(), place.line.into()),
            Cause::Instruction(address) => (0, address),
            Cause::Unknown => (u64::MAX, 0),
        })
    }

    pub fn by_array(&self, simulator: &Simulator) -> Vec<Share> {
        self.group(simulator, |origin| (0, origin.array.into()))
    }

    pub fn array_of(&self, share: &Share) -> &Array {
        &self.arrays[share.origin.array as usize]
    }

    pub fn array_at(&self, address: u64) -> Option<u32> {
        let holders = self.arrays.iter().zip(0..).filter(|(array, _)| array.contains(address));
        holders.min_by_key(|(array, _)| array.size).map(|(_, index)| index)
    }

    fn group(&self, simulator: &Simulator, key: fn(&Origin) -> (u64, u64)) -> Vec<Share> {
        let mut groups: BTreeMap<_, Share> = BTreeMap::new();
        for (index, &origin) in self.origins.iter().enumerate() {
            let levels = simulator.counts_of(index);
            let empty = || Share { origin, levels: vec![Counts::default(); levels.len()] };
            let share = groups.entry(key(&origin)).or_insert_with(empty);
            for (sum, counts) in share.levels.iter_mut().zip(levels) {
                *sum = *sum + counts;
            }
        }
        let mut shares: Vec<_> = groups.into_values().collect();
        shares.sort_by_key(|share| std::cmp::Reverse(share.levels[0].misses()));
        shares
    }
}

impl Array {
    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    /// Grows to hold these bytes too.
    #[inline]
    pub fn cover(&mut self, start: u64, size: u64) {
        let end = self.start.saturating_add(self.size).max(start.saturating_add(size));
        self.start = self.start.min(start);
        self.size = end - self.start;
    }

    /// As the source would write it, such as `a[2][5]`.
    pub fn name_at(&self, address: u64) -> String {
        let (offset, element) = (address.wrapping_sub(self.start), u64::from(self.element));
        match u64::from(self.row) {
            _ if !self.is_indexed || !self.contains(address) => self.name.clone(),
            0 => format!("{}[{}]", self.name, offset / element),
            row => format!("{}[{}][{}]", self.name, offset / row, offset % row / element),
        }
    }
}
