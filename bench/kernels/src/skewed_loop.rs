//! A loop whose first quarter holds nearly all the work.

use rayon::prelude::*;

use crate::support::{Region, checksum, mix, random_keys};

const N: usize = 4096;
const LIGHT_ROUNDS: u32 = 400;
const HEAVY_ROUNDS: u32 = 13_200;
const GRAIN: usize = 8;

pub fn run(region: &mut Region) -> u64 {
    let mut keys = random_keys(N as u64);
    region.time(|| {
        keys.par_iter_mut().enumerate().with_max_len(GRAIN).for_each(|(index, key)| {
            *key = churn((*key).into(), if index < N / 4 { HEAVY_ROUNDS } else { LIGHT_ROUNDS });
        });
    });
    checksum(keys)
}

fn churn(value: u64, rounds: u32) -> u32 {
    (0..rounds).fold(value, |value, _| mix(value)) as u32
}
