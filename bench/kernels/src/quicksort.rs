//! Quicksort with Hoare's partition, which stops spawning below a cut-off.

use crate::support::{INSERTION_SORT_SIZE, Region, checksum, insertion_sort, random_keys};

const N: u64 = 1_000_000;
const CUT_OFF: usize = 4096;

pub fn run(region: &mut Region) -> u64 {
    let mut keys = random_keys(N);
    region.time(|| sort(&mut keys));
    checksum(keys)
}

fn sort(keys: &mut [u32]) {
    let count = keys.len();
    if count <= INSERTION_SORT_SIZE {
        return insertion_sort(keys);
    }
    let lower_size = partition(keys);
    let (lower, upper) = keys.split_at_mut(lower_size);
    if count <= CUT_OFF {
        sort(lower);
        sort(upper);
    } else {
        rayon::join(|| sort(lower), || sort(upper));
    }
}

/// Returns the size of the lower part.
fn partition(keys: &mut [u32]) -> usize {
    let (mut low, mut high) = (0, keys.len() - 1);
    let pivot = keys[high / 2];
    loop {
        while keys[low] < pivot {
            low += 1;
        }
        while keys[high] > pivot {
            high -= 1;
        }
        if low >= high {
            return high + 1;
        }
        keys.swap(low, high);
        low += 1;
        high -= 1;
    }
}
