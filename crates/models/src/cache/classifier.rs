//! Says why an access missed, by Hill's three Cs and a fourth for coherence.

use rustc_hash::FxHashMap;

use super::block_set::BlockSet;
use super::linked_lines::LinkedLines;
use super::{Access, Level, Outcome};

#[derive(Clone)]
pub struct Classifier {
    /// A fully associative LRU cache of the same size. Where it hits, a miss is a conflict.
    ideal: LinkedLines,
    /// The blocks that the cache has ever held.
    held: BlockSet,
    /// The blocks that were invalidated, and the parts of each that others have written since.
    lost: FxHashMap<u64, u64>,
    line: u32,
}

impl Classifier {
    pub fn new(level: &Level) -> Classifier {
        Classifier {
            ideal: LinkedLines::new(1, level.lines() as u32),
            held: BlockSet::default(),
            lost: FxHashMap::default(),
            line: level.line,
        }
    }

    /// Answers whether the fully associative cache hit.
    #[inline(always)]
    pub fn follow(&mut self, block: u64, allocates: bool) -> bool {
        let found = self.ideal.find(block);
        match found {
            Some(slot) => self.ideal.make_newest(0, slot),
            None if allocates => _ = self.ideal.fill(0, self.ideal.oldest(0), block),
            None => {}
        }
        found.is_some()
    }

    #[inline(always)]
    pub fn miss(&mut self, block: u64, access: Access, allocates: bool) -> Outcome {
        let is_conflict = self.follow(block, allocates);
        if !self.lost.is_empty()
            && let Some(outcome) = self.sharing(block, access, allocates)
        {
            return outcome;
        }
        if is_conflict {
            return Outcome::Conflict;
        }
        let was_held = self.held.look_up(block, allocates);
        if was_held { Outcome::Capacity } else { Outcome::Compulsory }
    }

    /// Another worker wrote to the block. `was_here` if that cost this cache its copy.
    pub fn note_write(&mut self, block: u64, write: Access, was_here: bool) {
        let parts = self.parts(write);
        if let Some(slot) = self.ideal.find(block) {
            self.ideal.empty(0, slot);
        }
        if was_here {
            self.lost.insert(block, parts);
        } else if let Some(written) = self.lost.get_mut(&block) {
            *written |= parts;
        }
    }

    #[inline(never)]
    fn sharing(&mut self, block: u64, access: Access, allocates: bool) -> Option<Outcome> {
        let written = if allocates { self.lost.remove(&block)? } else { *self.lost.get(&block)? };
        let is_true = written & self.parts(access) != 0;
        Some(if is_true { Outcome::TrueSharing } else { Outcome::FalseSharing })
    }

    /// A bit for each byte of a line, or for each 64th of a longer one.
    fn parts(&self, access: Access) -> u64 {
        let part = (self.line / 64).max(1);
        let offset = access.address as u32 & (self.line - 1);
        let last = (offset + u32::from(access.size.max(1)) - 1).min(self.line - 1);
        (u64::MAX << (offset / part)) & (u64::MAX >> (63 - last / part))
    }
}
