//! What the kernels share: the twin of `c/kernel.h`.

use wasm_bindgen::prelude::*;

pub const INSERTION_SORT_SIZE: usize = 16;

/// Times a kernel's region of interest, as `wsp_getworkspan` marks it in C.
#[derive(Default)]
pub struct Region {
    pub milliseconds: f64,
}

impl Region {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = now();
        let result = std::hint::black_box(work());
        self.milliseconds = now() - start;
        result
    }
}

/// SplitMix64's finaliser: the source of every input.
pub fn mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

pub fn checksum(values: impl IntoIterator<Item = impl Into<u64>>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum.wrapping_mul(31).wrapping_add(value.into()))
}

pub fn checksum_of_doubles(values: &[f64]) -> u64 {
    checksum(values.iter().map(|value| (value * 1024.0) as u64))
}

pub fn random_keys(count: u64) -> Vec<u32> {
    (0..count).map(|index| mix(index) as u32).collect()
}

pub fn insertion_sort(keys: &mut [u32]) {
    for index in 1..keys.len() {
        let key = keys[index];
        let mut place = index;
        while place > 0 && keys[place - 1] > key {
            keys[place] = keys[place - 1];
            place -= 1;
        }
        keys[place] = key;
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}
