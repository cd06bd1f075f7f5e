//! A set of blocks, at a bit each where they lie together.

use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct BlockSet {
    /// The blocks at the bottom of the address space, where a program's are, need no search.
    low: Vec<u64>,
    /// The others, 64 neighbours to an entry.
    high: FxHashMap<u64, u64>,
}

/// They take 1 MiB, and cover 512 MiB in lines of 64 bytes.
const LOW_BLOCKS: u64 = 1 << 23;

impl BlockSet {
    /// Answers whether the block was there, and puts it there if `inserts`.
    #[inline(always)]
    pub fn look_up(&mut self, block: u64, inserts: bool) -> bool {
        let neighbours = if block / 64 < self.low.len() as u64 {
            &mut self.low[(block / 64) as usize]
        } else {
            self.neighbours_past_low(block)
        };
        let was_there = *neighbours >> (block % 64) & 1 != 0;
        *neighbours |= u64::from(inserts) << (block % 64);
        was_there
    }

    #[inline(never)]
    fn neighbours_past_low(&mut self, block: u64) -> &mut u64 {
        if block >= LOW_BLOCKS {
            return self.high.entry(block / 64).or_default();
        }
        let index = (block / 64) as usize;
        self.low.resize((index + 1).next_power_of_two(), 0);
        &mut self.low[index]
    }
}
