//! The kernels, one value at a time.
//!
//! The engine is built with SIMD, and LLVM would turn these loops into vector ones. It may not
//! merge volatile accesses, and in WebAssembly they are ordinary loads and stores.

use super::ROW;

pub const DEGREE: usize = 16;
pub const MULTIPLIER: u32 = 16_777_619;

pub fn saxpy(x: &[f32], y: &mut [f32]) {
    for (x, y) in x.iter().zip(y) {
        store(y, 0.5 * load(x) + load(y));
    }
}

pub fn polynomial(x: &[f32], y: &mut [f32]) {
    for (x, y) in x.iter().zip(y) {
        let value = load(x);
        store(y, (0..DEGREE).fold(value, |sum, _| sum * value + 0.5));
    }
}

pub fn column(x: &[f32], y: &mut [f32]) {
    for (row, y) in x.as_chunks::<ROW>().0.iter().zip(y) {
        store(y, load(&row[0]) + load(y));
    }
}

pub fn hash(x: &[f32], y: &mut [f32]) {
    let hash = x.iter().fold(0u32, |hash, x| (hash ^ load(x).to_bits()).wrapping_mul(MULTIPLIER));
    y[0] = hash as f32;
}

#[inline(always)]
fn load(place: &f32) -> f32 {
    // SAFETY: a reference is valid and aligned.
    unsafe { std::ptr::read_volatile(place) }
}

#[inline(always)]
fn store(place: &mut f32, value: f32) {
    // SAFETY: a mutable reference is valid, aligned and unshared.
    unsafe { std::ptr::write_volatile(place, value) }
}
