//! Lines in sets of any number of ways.
//!
//! Every operation takes constant time, however many ways there are: a hash table finds a block,
//! and a set's lines form a ring in which the oldest follows the newest.

use super::buckets::Buckets;
use super::lines::Line;

#[derive(Clone)]
pub struct LinkedLines {
    slots: Vec<Slot>,
    /// For each set.
    oldest: Vec<u32>,
    /// The first slot of each chain.
    buckets: Buckets,
}

#[derive(Clone, Copy)]
struct Slot {
    block: u64,
    next_in_bucket: u32,
    older: u32,
    newer: u32,
    is_valid: bool,
    is_dirty: bool,
}

const END: u32 = u32::MAX;

impl LinkedLines {
    pub fn new(sets: u32, ways: u32) -> LinkedLines {
        let mut slots = Vec::with_capacity((sets * ways) as usize);
        for way in 0..ways {
            let (older, newer) = ((way + ways - 1) % ways * sets, (way + 1) % ways * sets);
            slots.extend((0..sets).map(|set| Slot {
                block: 0,
                next_in_bucket: END,
                older: older + set,
                newer: newer + set,
                is_valid: false,
                is_dirty: false,
            }));
        }
        LinkedLines { buckets: Buckets::new(slots.len(), END), slots, oldest: (0..sets).collect() }
    }

    #[inline(always)]
    pub fn find(&self, block: u64) -> Option<u32> {
        let mut at = self.buckets[block];
        while let Some(slot) = self.slots.get(at as usize) {
            if slot.block == block {
                return Some(at);
            }
            at = slot.next_in_bucket;
        }
        None
    }

    #[inline(always)]
    pub fn line(&self, at: u32) -> Option<Line> {
        let Slot { block, is_valid, is_dirty, .. } = self.slots[at as usize];
        is_valid.then_some(Line { block, is_dirty })
    }

    #[inline(always)]
    pub fn newest(&self, set: usize) -> u32 {
        self.slots[self.oldest[set] as usize].older
    }

    #[inline(always)]
    pub fn oldest(&self, set: usize) -> u32 {
        self.oldest[set]
    }

    #[inline(always)]
    pub fn set_dirty(&mut self, at: u32, is_dirty: bool) {
        self.slots[at as usize].is_dirty = is_dirty;
    }

    #[inline(always)]
    pub fn make_newest(&mut self, set: usize, at: u32) {
        let oldest = self.oldest[set];
        let Slot { older, newer, .. } = self.slots[at as usize];
        if at == oldest {
            // It is in its place already: the ring only turns.
            self.oldest[set] = newer;
        } else if newer != oldest {
            self.link(older, newer);
            self.link(self.slots[oldest as usize].older, at);
            self.link(at, oldest);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, set: usize, at: u32, block: u64) -> Option<Line> {
        let evicted = self.line(at);
        if evicted.is_some() {
            self.unchain(at);
        }
        let next_in_bucket = std::mem::replace(&mut self.buckets[block], at);
        let slot = &mut self.slots[at as usize];
        *slot = Slot { block, next_in_bucket, is_valid: true, is_dirty: false, ..*slot };
        self.make_newest(set, at);
        evicted
    }

    pub fn empty(&mut self, set: usize, at: u32) {
        self.unchain(at);
        self.slots[at as usize].is_valid = false;
        self.make_newest(set, at);
        self.oldest[set] = at;
    }

    #[inline(always)]
    fn link(&mut self, older: u32, newer: u32) {
        self.slots[older as usize].newer = newer;
        self.slots[newer as usize].older = older;
    }

    #[inline(always)]
    fn unchain(&mut self, at: u32) {
        let Slot { block, next_in_bucket, .. } = self.slots[at as usize];
        let mut link = &mut self.buckets[block];
        while *link != at {
            let before = *link as usize;
            link = &mut self.slots[before].next_in_bucket;
        }
        *link = next_in_bucket;
    }
}
