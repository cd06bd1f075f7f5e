//! A thousand tiny parallel loops, one after another.

use rayon::prelude::*;

use crate::support::{Region, checksum, mix, random_keys};

const JOBS: u32 = 1000;
const N: u64 = 64;
const GRAIN: usize = 8;

pub fn run(region: &mut Region) -> u64 {
    let mut keys = random_keys(N);
    region.time(|| {
        for _ in 0..JOBS {
            let chunks = keys.par_iter_mut().with_min_len(GRAIN).with_max_len(GRAIN);
            chunks.for_each(|key| *key = mix((*key).into()) as u32);
        }
    });
    checksum(keys)
}
