//! The kernels, in 128-bit vectors. Items that do not fill one are left to the scalar kernels.

use std::arch::wasm32::*;

use super::ROW;
use super::scalar::{self, DEGREE, MULTIPLIER};

const LANES: usize = 4;

pub fn saxpy(x: &[f32], y: &mut [f32]) {
    let ((x, last_x), (y, last_y)) = (x.as_chunks(), y.as_chunks_mut());
    for (x, y) in x.iter().zip(y) {
        store(y, f32x4_add(f32x4_mul(f32x4_splat(0.5), load(x)), load(y)));
    }
    scalar::saxpy(last_x, last_y);
}

pub fn polynomial(x: &[f32], y: &mut [f32]) {
    let ((x, last_x), (y, last_y)) = (x.as_chunks(), y.as_chunks_mut());
    for (x, y) in x.iter().zip(y) {
        let value = load(x);
        let term = |sum, _| f32x4_add(f32x4_mul(sum, value), f32x4_splat(0.5));
        store(y, (0..DEGREE).fold(value, term));
    }
    scalar::polynomial(last_x, last_y);
}

/// There is no instruction that gathers, so each lane is loaded by itself.
pub fn column(x: &[f32], y: &mut [f32]) {
    let ((x, last_x), (y, last_y)) = (x.as_chunks::<{ LANES * ROW }>(), y.as_chunks_mut());
    for (x, y) in x.iter().zip(y) {
        store(y, f32x4_add(f32x4(x[0], x[ROW], x[2 * ROW], x[3 * ROW]), load(y)));
    }
    scalar::column(last_x, last_y);
}

/// A chain has no use for a second lane, and a vector multiply takes longer than a scalar one.
pub fn hash(x: &[f32], y: &mut [f32]) {
    // If the compiler knew that only one lane is wanted, it would make scalar code of this.
    let mut hash = std::hint::black_box(u32x4_splat(0));
    for &x in x {
        hash = u32x4_mul(v128_xor(hash, f32x4_splat(x)), u32x4_splat(MULTIPLIER));
    }
    y[0] = u32x4_extract_lane::<0>(std::hint::black_box(hash)) as f32;
}

#[inline(always)]
fn load(lanes: &[f32; LANES]) -> v128 {
    // SAFETY: the array has 16 bytes, and this load needs no alignment.
    unsafe { v128_load(lanes.as_ptr().cast()) }
}

#[inline(always)]
fn store(lanes: &mut [f32; LANES], value: v128) {
    // SAFETY: the array has 16 bytes, and this store needs no alignment.
    unsafe { v128_store(lanes.as_mut_ptr().cast(), value) }
}
