//! Merge sort with a parallel merge, which stops spawning below a cut-off.

use crate::support::{INSERTION_SORT_SIZE, Region, checksum, insertion_sort, random_keys};

const N: u64 = 1_000_000;
const CUT_OFF: usize = 4096;

pub fn run(region: &mut Region) -> u64 {
    let (mut keys, mut spare) = (random_keys(N), random_keys(N));
    region.time(|| sort(&mut keys, &mut spare));
    checksum(keys)
}

/// Both slices hold the same keys at first. `keys` ends up sorted.
fn sort(keys: &mut [u32], spare: &mut [u32]) {
    let count = keys.len();
    if count <= INSERTION_SORT_SIZE {
        return insertion_sort(keys);
    }
    let (lower_keys, upper_keys) = keys.split_at_mut(count / 2);
    let (lower, upper) = spare.split_at_mut(count / 2);
    if count <= CUT_OFF {
        sort(lower, lower_keys);
        sort(upper, upper_keys);
    } else {
        rayon::join(|| sort(lower, lower_keys), || sort(upper, upper_keys));
    }
    merge(lower, upper, keys);
}

fn merge(a: &[u32], b: &[u32], out: &mut [u32]) {
    if out.len() <= CUT_OFF {
        merge_serially(a, b, out);
    } else if a.len() < b.len() {
        merge(b, a, out);
    } else {
        let i = a.len() / 2;
        let j = b.partition_point(|&key| key < a[i]);
        let (lower, upper) = out.split_at_mut(i + j);
        rayon::join(|| merge(&a[..i], &b[..j], lower), || merge(&a[i..], &b[j..], upper));
    }
}

fn merge_serially(a: &[u32], b: &[u32], out: &mut [u32]) {
    let (mut i, mut j) = (0, 0);
    while i < a.len() && j < b.len() {
        if a[i] <= b[j] {
            out[i + j] = a[i];
            i += 1;
        } else {
            out[i + j] = b[j];
            j += 1;
        }
    }
    out[i + j..].copy_from_slice(if i < a.len() { &a[i..] } else { &b[j..] });
}
