//! A serial loop that spawns each of many small tasks, with one sync at the end.

use crate::support::{Region, checksum, mix, random_keys};

const N: u64 = 1 << 18;
const STEPS: u32 = 16;

pub fn run(region: &mut Region) -> u64 {
    let mut keys = random_keys(N);
    region.time(|| {
        rayon::scope(|scope| keys.iter_mut().for_each(|key| scope.spawn(|_| scramble(key))));
    });
    checksum(keys)
}

fn scramble(key: &mut u32) {
    for _ in 0..STEPS {
        *key = mix((*key).into()) as u32;
    }
}
