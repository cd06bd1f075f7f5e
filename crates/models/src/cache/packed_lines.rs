//! Lines in sets of up to 16 ways.
//!
//! All that is needed to tell a miss and choose its victim takes 32 bytes a set, so it stays in the
//! real caches even for a large simulated one. The ways are compared together, in one integer.

use super::buckets::SCATTER;
use super::lines::Line;

#[derive(Clone)]
pub struct PackedLines {
    sets: Vec<Set>,
    /// By slot.
    blocks: Vec<u64>,
    set_bits: u32,
    /// Where the oldest way lies in [`Set::order`].
    oldest_shift: u32,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Set {
    /// For each way, a short hash of its block, or `EMPTY`.
    marks: [u8; PackedLines::MOST_WAYS as usize],
    /// The ways, four bits each, with the newest lowest.
    order: u64,
    /// A bit for each way.
    dirty: u16,
}

const EMPTY: u8 = 0;
const ONE_IN_EACH_NIBBLE: u64 = 0x1111_1111_1111_1111;
const LOW_BITS_OF_EACH_BYTE: u128 = u128::from_le_bytes([0x7f; 16]);

impl PackedLines {
    pub const MOST_WAYS: u32 = 16;

    pub fn new(sets: u32, ways: u32) -> PackedLines {
        let order = (0..ways).fold(0, |order, way| order << 4 | u64::from(way));
        PackedLines {
            sets: vec![Set { marks: [EMPTY; _], order, dirty: 0 }; sets as usize],
            blocks: vec![0; (sets * ways) as usize],
            set_bits: sets.ilog2(),
            oldest_shift: 4 * (ways - 1),
        }
    }

    #[inline(always)]
    pub fn find(&self, set: usize, block: u64) -> Option<u32> {
        let marks = u128::from_le_bytes(self.sets[set].marks);
        let mut matches = zero_bytes(marks ^ u128::from_le_bytes([mark_of(block); 16]));
        while matches != 0 {
            let at = self.slot(set, matches.trailing_zeros() / 8);
            if self.blocks[at as usize] == block {
                return Some(at);
            }
            matches &= matches - 1;
        }
        None
    }

    #[inline(always)]
    pub fn line(&self, at: u32) -> Option<Line> {
        let (set, way) = (&self.sets[self.set_of(at)], self.way_of(at));
        let line = Line { block: self.blocks[at as usize], is_dirty: set.dirty >> way & 1 != 0 };
        if set.marks[way] == EMPTY { None } else { Some(line) }
    }

    #[inline(always)]
    pub fn newest(&self, set: usize) -> u32 {
        self.slot(set, self.sets[set].order as u32 & 0xf)
    }

    #[inline(always)]
    pub fn oldest(&self, set: usize) -> u32 {
        self.slot(set, (self.sets[set].order >> self.oldest_shift) as u32)
    }

    #[inline(always)]
    pub fn set_dirty(&mut self, at: u32, is_dirty: bool) {
        let (set, way) = (self.set_of(at), self.way_of(at));
        let dirty = &mut self.sets[set].dirty;
        *dirty = *dirty & !(1 << way) | u16::from(is_dirty) << way;
    }

    #[inline(always)]
    pub fn make_newest(&mut self, set: usize, at: u32) {
        let way = self.way_of(at) as u64;
        let order = &mut self.sets[set].order;
        let newer = below_first_zero_nibble(*order ^ (way * ONE_IN_EACH_NIBBLE));
        let older = !newer << 4;
        *order = *order & older | (*order & newer) << 4 | way;
    }

    #[inline(always)]
    pub fn fill(&mut self, set: usize, at: u32, block: u64) -> Option<Line> {
        let (evicted, way) = (self.line(at), self.way_of(at));
        self.blocks[at as usize] = block;
        self.sets[set].marks[way] = mark_of(block);
        self.set_dirty(at, false);
        self.make_newest(set, at);
        evicted
    }

    pub fn empty(&mut self, set: usize, at: u32) {
        self.make_newest(set, at);
        let way = self.way_of(at);
        let set = &mut self.sets[set];
        set.marks[way] = EMPTY;
        set.order = set.order >> 4 | (way as u64) << self.oldest_shift;
    }

    #[inline(always)]
    fn slot(&self, set: usize, way: u32) -> u32 {
        way << self.set_bits | set as u32
    }

    #[inline(always)]
    fn set_of(&self, at: u32) -> usize {
        at as usize & (self.sets.len() - 1)
    }

    #[inline(always)]
    fn way_of(&self, at: u32) -> usize {
        (at >> self.set_bits) as usize
    }
}

#[inline(always)]
fn mark_of(block: u64) -> u8 {
    ((block.wrapping_mul(SCATTER) >> 56) as u8).max(EMPTY + 1)
}

/// The top bit of each byte that is zero.
#[inline(always)]
fn zero_bytes(bytes: u128) -> u128 {
    let carried = (bytes & LOW_BITS_OF_EACH_BYTE) + LOW_BITS_OF_EACH_BYTE;
    !(carried | bytes | LOW_BITS_OF_EACH_BYTE)
}

/// A mask of the nibbles below the lowest that is zero. There must be one.
#[inline(always)]
fn below_first_zero_nibble(nibbles: u64) -> u64 {
    let borrowed = nibbles.wrapping_sub(ONE_IN_EACH_NIBBLE) & !nibbles & (ONE_IN_EACH_NIBBLE << 3);
    (1 << (borrowed.trailing_zeros() - 3)) - 1
}
