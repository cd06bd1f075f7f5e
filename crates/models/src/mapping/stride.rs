//! Finds a program's stride in its accesses, much as a hardware prefetcher would.

use std::collections::BTreeMap;

/// Enough for the arrays and variables that one loop walks side by side.
const RECENT_ACCESSES: usize = 16;
/// Longer jumps are all alike to a cache, and counting them as one bounds the table.
const LONGEST_STRIDE: u32 = 4096;

#[derive(Clone, Debug, Default)]
pub struct StrideMeter {
    recent: [u32; RECENT_ACCESSES],
    accesses: u64,
    /// How often each stride above 1 was seen.
    jumps: BTreeMap<u32, u64>,
}

impl StrideMeter {
    /// An access's stride is its distance, in elements of its own size, from the nearest recent one.
    pub fn access(&mut self, address: u32, size: u32) {
        let recent = &self.recent[..self.accesses.min(RECENT_ACCESSES as u64) as usize];
        let distance = recent.iter().map(|other| other.abs_diff(address)).min().unwrap_or(0);
        let stride = distance / size.max(1);
        if stride > 1 {
            *self.jumps.entry(stride.min(LONGEST_STRIDE)).or_default() += 1;
        }
        self.recent[(self.accesses % RECENT_ACCESSES as u64) as usize] = address;
        self.accesses += 1;
    }

    /// The median stride of the accesses that jump, and their share in whole per cent. The odd
    /// jump, as to the start of an array, leaves a stride of 1.
    pub fn stride_and_share(&self) -> (f64, f64) {
        let jumps: u64 = self.jumps.values().sum();
        let share = (100.0 * jumps as f64 / self.accesses.max(1) as f64).round() / 100.0;
        let mut passed = 0;
        let median = self.jumps.iter().find(|&(_, count)| {
            passed += count;
            2 * passed >= jumps
        });
        match median {
            Some((&stride, _)) if share > 0.0 => (f64::from(stride), share),
            _ => (1.0, 1.0),
        }
    }
}
