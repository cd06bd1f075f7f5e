//! A loop of cheap iterations at grain 1.

use rayon::prelude::*;

use crate::support::{Region, checksum, mix, random_keys};

const N: u64 = 1 << 19;
const ROUNDS: u32 = 8;

pub fn run(region: &mut Region) -> u64 {
    let mut keys = random_keys(N);
    region.time(|| {
        for _ in 0..ROUNDS {
            keys.par_iter_mut().with_max_len(1).for_each(|key| *key = mix((*key).into()) as u32);
        }
    });
    checksum(keys)
}
