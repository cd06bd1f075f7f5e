//! Every state that one deque has been in.
//!
//! Think of the deque as a window on an endless array: pushes and pops move its tail, and steals
//! its head. What a slot holds at some moment is whatever was last pushed there.

use std::ops::Range;

use super::index::Cursor;
use crate::StrandId;

#[derive(Clone, Default)]
pub(super) struct DequeHistory {
    /// The slots in use from each moment on.
    windows: Vec<(Cursor, Range<u32>)>,
    /// By slot and then by moment. Pops upset that order, until [`DequeHistory::seal`].
    pushes: Vec<(u32, Cursor, StrandId)>,
}

impl DequeHistory {
    pub fn push_tail(&mut self, cursor: Cursor, strand: StrandId) {
        let slots = self.latest();
        self.pushes.push((slots.end, cursor, strand));
        self.windows.push((cursor, slots.start..slots.end + 1));
    }

    pub fn pop_tail(&mut self, cursor: Cursor) {
        let slots = self.latest();
        self.windows.push((cursor, slots.start..slots.end - 1));
    }

    pub fn pop_head(&mut self, cursor: Cursor) {
        let slots = self.latest();
        self.windows.push((cursor, slots.start + 1..slots.end));
    }

    pub fn seal(&mut self) {
        self.pushes.sort_unstable();
    }

    /// From head to tail.
    pub fn slots_at(&self, cursor: Cursor) -> Range<u32> {
        let past = self.windows.partition_point(|(from, _)| *from <= cursor);
        self.windows[..past].last().map_or(0..0, |(_, slots)| slots.clone())
    }

    pub fn entry_at(&self, cursor: Cursor, slot: u32) -> StrandId {
        let past = self.pushes.partition_point(|&(other, from, _)| (other, from) <= (slot, cursor));
        self.pushes[past - 1].2
    }

    fn latest(&self) -> Range<u32> {
        self.windows.last().map_or(0..0, |(_, slots)| slots.clone())
    }
}
