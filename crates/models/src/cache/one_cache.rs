//! One cache, which knows nothing of the levels around it.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::classifier::Classifier;
use super::lines::{Line, Lines};
use super::{Access, Counts, Level, Outcome, Replacement, WritePolicy};

#[derive(Clone)]
pub struct Cache {
    pub level: Level,
    pub lines: Lines,
    /// Indexed by [`Access::origin`].
    pub by_origin: Vec<Counts>,
    pub evictions: u64,
    pub write_backs: u64,
    pub bytes_below: u64,
    /// Without one, every miss counts as a capacity miss.
    classifier: Option<Classifier>,
    offset_bits: u32,
    random: Pcg32,
}

pub struct Miss {
    pub outcome: Outcome,
    pub is_filled: bool,
    pub evicted: Option<Line>,
}

impl Cache {
    pub fn new(level: Level, classifies: bool) -> Cache {
        Cache {
            level,
            lines: Lines::new(level.sets, level.ways),
            by_origin: Vec::new(),
            evictions: 0,
            write_backs: 0,
            bytes_below: 0,
            classifier: classifies.then(|| Classifier::new(&level)),
            offset_bits: level.offset_bits(),
            random: Pcg32::seed_from_u64(1),
        }
    }

    #[inline(always)]
    pub fn block_of(&self, address: u64) -> u64 {
        address >> self.offset_bits
    }

    pub fn address_of(&self, block: u64) -> u64 {
        block << self.offset_bits
    }

    pub fn counts(&self) -> Counts {
        self.by_origin.iter().fold(Counts::default(), |sum, &counts| sum + counts)
    }

    /// Changes nothing unless it hits. If not, [`Cache::miss`] must follow.
    #[inline(always)]
    pub fn try_hit(&mut self, access: Access) -> bool {
        let block = self.block_of(access.address);
        let Some(slot) = self.lines.find(block) else { return false };
        if self.level.replacement == Replacement::LeastRecentlyUsed {
            self.lines.make_newest(self.lines.set_of(block), slot);
        }
        if let Some(classifier) = &mut self.classifier {
            classifier.follow(block, self.level.allocates_on_write || !access.is_write);
        }
        self.touch(slot, access);
        self.count(access, Outcome::Hit);
        true
    }

    #[inline(always)]
    pub fn miss(&mut self, access: Access) -> Miss {
        let block = self.block_of(access.address);
        let is_filled = self.level.allocates_on_write || !access.is_write;
        let outcome = match &mut self.classifier {
            Some(classifier) => classifier.miss(block, access, is_filled),
            None => Outcome::Capacity,
        };
        self.count(access, outcome);
        let mut evicted = None;
        if is_filled {
            let slot = self.victim(self.lines.set_of(block));
            evicted = self.lines.fill(slot, block);
            self.evictions += u64::from(evicted.is_some());
            self.touch(slot, access);
        }
        Miss { outcome, is_filled, evicted }
    }

    /// Another worker writes. Answers the line that this cache gives up, if it had it.
    pub fn invalidate(&mut self, write: Access) -> Option<Line> {
        let block = self.block_of(write.address);
        let line = self.lines.remove(block);
        if let Some(classifier) = &mut self.classifier {
            classifier.note_write(block, write, line.is_some());
        }
        line
    }

    /// Answers whether the slot was dirty, and so must now be written back.
    pub fn clean(&mut self, slot: u32) -> bool {
        let was_dirty = self.lines.line(slot).is_some_and(|line| line.is_dirty);
        self.lines.set_dirty(slot, false);
        was_dirty
    }

    #[inline(always)]
    fn touch(&mut self, slot: u32, access: Access) {
        if access.is_write && self.level.write == WritePolicy::Back {
            self.lines.set_dirty(slot, true);
        }
    }

    #[inline(always)]
    fn victim(&mut self, set: usize) -> u32 {
        let oldest = self.lines.oldest(set);
        if self.level.replacement == Replacement::Random && self.lines.line(oldest).is_some() {
            return self.lines.slot(set, self.random.next_u32() % self.level.ways);
        }
        oldest
    }

    #[inline(always)]
    fn count(&mut self, access: Access, outcome: Outcome) {
        match self.by_origin.get_mut(access.origin as usize) {
            Some(counts) => counts.count(outcome),
            None => self.count_new_origin(access.origin as usize, outcome),
        }
    }

    #[cold]
    fn count_new_origin(&mut self, origin: usize, outcome: Outcome) {
        self.by_origin.resize(origin + 1, Counts::default());
        self.by_origin[origin].count(outcome);
    }
}
