//! Blocked matrix multiply, parallel over bands of rows.

use rayon::prelude::*;

use crate::support::{Region, checksum_of_doubles, mix};

const N: usize = 512;
const BLOCK: usize = 32;

pub fn run(region: &mut Region) -> u64 {
    let [a, b, mut c] = [0, N * N, 2 * N * N].map(random_matrix);
    region.time(|| {
        let bands = c.par_chunks_mut(BLOCK * N).zip(a.par_chunks(BLOCK * N));
        bands.with_max_len(1).for_each(|(c, a)| multiply_band(a, &b, c));
    });
    checksum_of_doubles(&c)
}

fn random_matrix(seed: usize) -> Vec<f64> {
    (seed..seed + N * N).map(|index| (mix(index as u64) % 16) as f64).collect()
}

fn multiply_band(a: &[f64], b: &[f64], c: &mut [f64]) {
    for k0 in (0..N).step_by(BLOCK) {
        for j0 in (0..N).step_by(BLOCK) {
            for i in 0..BLOCK {
                let sums = &mut c[i * N + j0..][..BLOCK];
                for k in k0..k0 + BLOCK {
                    let scale = a[i * N + k];
                    for (sum, term) in sums.iter_mut().zip(&b[k * N + j0..][..BLOCK]) {
                        *sum += scale * term;
                    }
                }
            }
        }
    }
}
