//! The heads of a hash table's chains, indexed by block.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub struct Buckets {
    heads: Vec<u32>,
    bits: u32,
}

/// 2^64 over the golden ratio.
pub const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Buckets {
    pub fn new(blocks: usize, empty: u32) -> Buckets {
        // Short chains make a search's branches easy to predict. Small caches can afford the most.
        let bits = (2 * blocks).next_power_of_two().ilog2();
        let bits = bits.max((bits + 3).min(14));
        Buckets { heads: vec![empty; 1 << bits], bits }
    }

    /// Neighbouring blocks get neighbouring buckets, which is kind to the real caches.
    #[inline(always)]
    fn bucket_of(&self, block: u64) -> usize {
        let shift = (block >> self.bits).wrapping_mul(SCATTER) >> (64 - self.bits);
        block.wrapping_add(shift) as usize & (self.heads.len() - 1)
    }
}

impl Index<u64> for Buckets {
    type Output = u32;

    #[inline(always)]
    fn index(&self, block: u64) -> &u32 {
        &self.heads[self.bucket_of(block)]
    }
}

impl IndexMut<u64> for Buckets {
    #[inline(always)]
    fn index_mut(&mut self, block: u64) -> &mut u32 {
        let bucket = self.bucket_of(block);
        &mut self.heads[bucket]
    }
}
