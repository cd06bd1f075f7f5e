//! Which block each line holds, and each set's order of use.
//!
//! Every operation takes constant time, however many ways there are: a hash table finds a block,
//! and a set's lines form a ring in which the oldest follows the newest. Empty lines are the oldest.

#[derive(Clone)]
pub struct Lines {
    /// Way by way, so that a sweep through memory is a sweep through these.
    slots: Vec<Slot>,
    /// For each set.
    oldest: Vec<u32>,
    /// The first slot of each chain.
    buckets: Vec<u32>,
    bucket_bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub block: u64,
    pub is_dirty: bool,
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
/// 2^64 over the golden ratio.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Lines {
    pub fn new(sets: u32, ways: u32) -> Lines {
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
        // Short chains make a search's branches easy to predict. Small caches can afford the most.
        let bucket_bits = (2 * slots.len()).next_power_of_two().ilog2();
        let bucket_bits = bucket_bits.max((bucket_bits + 3).min(14));
        let oldest = (0..sets).collect();
        Lines { slots, oldest, buckets: vec![END; 1 << bucket_bits], bucket_bits }
    }

    #[inline(always)]
    pub fn find(&self, block: u64) -> Option<u32> {
        let mut at = self.buckets[self.bucket_of(block)];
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

    pub fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline(always)]
    pub fn slot(&self, set: usize, way: u32) -> u32 {
        way * self.oldest.len() as u32 + set as u32
    }

    pub fn way_of(&self, at: u32) -> u32 {
        at / self.oldest.len() as u32
    }

    #[inline(always)]
    pub fn set_of(&self, block: u64) -> usize {
        block as usize & (self.oldest.len() - 1)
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

    /// Puts a clean block into a slot of its set, as the newest, and answers what was there.
    #[inline(always)]
    pub fn fill(&mut self, at: u32, block: u64) -> Option<Line> {
        let evicted = self.line(at);
        if evicted.is_some() {
            self.unchain(at);
        }
        let bucket = self.bucket_of(block);
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], at);
        let slot = &mut self.slots[at as usize];
        *slot = Slot { block, next_in_bucket, is_valid: true, is_dirty: false, ..*slot };
        self.make_newest(self.set_of(block), at);
        evicted
    }

    pub fn remove(&mut self, block: u64) -> Option<Line> {
        let at = self.find(block)?;
        let (line, set) = (self.line(at), self.set_of(block));
        self.unchain(at);
        self.slots[at as usize].is_valid = false;
        self.make_newest(set, at);
        self.oldest[set] = at;
        line
    }

    #[inline(always)]
    fn link(&mut self, older: u32, newer: u32) {
        self.slots[older as usize].newer = newer;
        self.slots[newer as usize].older = older;
    }

    #[inline(always)]
    fn unchain(&mut self, at: u32) {
        let Slot { block, next_in_bucket, .. } = self.slots[at as usize];
        let bucket = self.bucket_of(block);
        let mut link = &mut self.buckets[bucket];
        while *link != at {
            let before = *link as usize;
            link = &mut self.slots[before].next_in_bucket;
        }
        *link = next_in_bucket;
    }

    /// Neighbouring blocks get neighbouring buckets, which is kind to the real caches.
    #[inline(always)]
    fn bucket_of(&self, block: u64) -> usize {
        let shift = (block >> self.bucket_bits).wrapping_mul(SCATTER) >> (64 - self.bucket_bits);
        block.wrapping_add(shift) as usize & (self.buckets.len() - 1)
    }
}
