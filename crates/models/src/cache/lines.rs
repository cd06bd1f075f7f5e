//! Which block each line holds, and each set's order of use. Empty lines are the oldest.
//!
//! A line's place is its slot. Slots go way by way, so that a sweep through memory is a sweep
//! through them.

use super::linked_lines::LinkedLines;
use super::packed_lines::PackedLines;

#[derive(Clone)]
pub struct Lines {
    store: Store,
    sets: u32,
    ways: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub block: u64,
    pub is_dirty: bool,
}

/// Both behave alike.
#[derive(Clone)]
enum Store {
    Packed(PackedLines),
    Linked(LinkedLines),
}

/// Linked lines take fewer instructions, so they are quicker while they fit the real caches.
const FEWEST_PACKED_LINES: u32 = 2048;

impl Lines {
    pub fn new(sets: u32, ways: u32) -> Lines {
        let store = if ways <= PackedLines::MOST_WAYS && sets * ways >= FEWEST_PACKED_LINES {
            Store::Packed(PackedLines::new(sets, ways))
        } else {
            Store::Linked(LinkedLines::new(sets, ways))
        };
        Lines { store, sets, ways }
    }

    pub fn slot_count(&self) -> u32 {
        self.sets * self.ways
    }

    #[inline(always)]
    pub fn slot(&self, set: usize, way: u32) -> u32 {
        way * self.sets + set as u32
    }

    pub fn way_of(&self, at: u32) -> u32 {
        at / self.sets
    }

    #[inline(always)]
    pub fn set_of(&self, block: u64) -> usize {
        block as usize & (self.sets as usize - 1)
    }

    #[inline(always)]
    pub fn find(&self, block: u64) -> Option<u32> {
        match &self.store {
            Store::Packed(lines) => lines.find(self.set_of(block), block),
            Store::Linked(lines) => lines.find(block),
        }
    }

    #[inline(always)]
    pub fn line(&self, at: u32) -> Option<Line> {
        match &self.store {
            Store::Packed(lines) => lines.line(at),
            Store::Linked(lines) => lines.line(at),
        }
    }

    #[inline(always)]
    pub fn newest(&self, set: usize) -> u32 {
        match &self.store {
            Store::Packed(lines) => lines.newest(set),
            Store::Linked(lines) => lines.newest(set),
        }
    }

    #[inline(always)]
    pub fn oldest(&self, set: usize) -> u32 {
        match &self.store {
            Store::Packed(lines) => lines.oldest(set),
            Store::Linked(lines) => lines.oldest(set),
        }
    }

    #[inline(always)]
    pub fn set_dirty(&mut self, at: u32, is_dirty: bool) {
        match &mut self.store {
            Store::Packed(lines) => lines.set_dirty(at, is_dirty),
            Store::Linked(lines) => lines.set_dirty(at, is_dirty),
        }
    }

    #[inline(always)]
    pub fn make_newest(&mut self, set: usize, at: u32) {
        match &mut self.store {
            Store::Packed(lines) => lines.make_newest(set, at),
            Store::Linked(lines) => lines.make_newest(set, at),
        }
    }

    /// Puts a clean block into a slot of its set, as the newest, and answers what was there.
    #[inline(always)]
    pub fn fill(&mut self, at: u32, block: u64) -> Option<Line> {
        let set = self.set_of(block);
        match &mut self.store {
            Store::Packed(lines) => lines.fill(set, at, block),
            Store::Linked(lines) => lines.fill(set, at, block),
        }
    }

    pub fn remove(&mut self, block: u64) -> Option<Line> {
        let at = self.find(block)?;
        let (line, set) = (self.line(at), self.set_of(block));
        match &mut self.store {
            Store::Packed(lines) => lines.empty(set, at),
            Store::Linked(lines) => lines.empty(set, at),
        }
        line
    }
}
