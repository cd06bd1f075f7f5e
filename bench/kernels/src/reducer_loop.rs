//! A parallel sum, at the default grain.

use rayon::prelude::*;

use crate::support::{Region, mix};

const N: u32 = 1 << 23;

pub fn run(region: &mut Region) -> u64 {
    region.time(|| (0..N).into_par_iter().map(|i| mix(i.into())).reduce(|| 0, u64::wrapping_add))
}
