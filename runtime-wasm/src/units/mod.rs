//! This device's three units, for the mapping lab: one scalar core, one SIMD core, all workers.
//!
//! The kernels are those of `lessons/operators`. They are compiled into the engine, beside the
//! policy, so that nothing but the decision stands between one task and the next.

mod scalar;
#[cfg(target_feature = "simd128")]
mod simd;

use std::hint::black_box;
use std::sync::Mutex;

use models::mapping::stream::MOST_ITEMS;
use models::mapping::trial::{HASH, SCALAR, SIMD, WORKERS};
use models::mapping::{Placement, Shape};
// Only native builds, which never run a trial, lack the vector instructions.
#[cfg(not(target_feature = "simd128"))]
use scalar as simd;

/// The `column` operator reads one value in this many.
const ROW: usize = 8;
/// A worker that wakes late then finds that the others have done its share.
const CHUNKS_PER_WORKER: usize = 4;
/// In items, so that no two workers write to one cache line.
const CHUNK_ALIGNMENT: usize = 16;

/// Reads `x`, and updates all of `y`.
type Kernel = fn(x: &[f32], y: &mut [f32]);

/// By operator.
const SCALAR_KERNELS: [Kernel; 4] =
    [scalar::saxpy, scalar::polynomial, scalar::column, scalar::hash];
const SIMD_KERNELS: [Kernel; 4] = [simd::saxpy, simd::polynomial, simd::column, simd::hash];
const INPUTS_PER_ITEM: [usize; 4] = [1, 1, ROW, 1];

pub struct Units {
    x: Vec<f32>,
    y: Vec<f32>,
    /// This thread, and those of Rayon's pool.
    workers: usize,
}

impl Units {
    pub fn new(workers: usize) -> Units {
        let x = (0..ROW * MOST_ITEMS as usize).map(|index| (index % 7) as f32 / 8.0).collect();
        Units { x, y: vec![0.0; MOST_ITEMS as usize], workers }
    }

    #[inline(never)]
    pub fn run(&mut self, Shape { operator, items }: Shape, placement: &Placement) {
        let width = INPUTS_PER_ITEM[operator];
        let (x, y) = (&self.x[..width * items as usize], &mut self.y[..items as usize]);
        let (scalar, simd) = (SCALAR_KERNELS[operator], SIMD_KERNELS[operator]);
        let units = placement.units;
        if units.is_split() {
            let cut = (placement.shares[SCALAR] * f64::from(items)) as usize;
            let cut = cut - cut % CHUNK_ALIGNMENT;
            let ((scalar_x, simd_x), (scalar_y, simd_y)) =
                (x.split_at(width * cut), y.split_at_mut(cut));
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| scalar(scalar_x, scalar_y));
                simd(simd_x, simd_y);
            });
        } else if units.contains(SCALAR) {
            scalar(x, y);
        } else if units.contains(SIMD) {
            simd(x, y);
        } else if operator == HASH {
            // A chain cannot be shared out. One worker takes it, and runs its better kernel.
            rayon::scope(|_| scalar(x, y));
        } else {
            share_out(simd, x, y, width, self.workers);
        }
        black_box(&mut self.y);
    }

    /// Whether every unit gives the scalar core's results, bit for bit.
    pub fn agree(&mut self) -> bool {
        /// Not a whole number of vectors, nor of chunks.
        const ITEMS: u32 = 1003;
        let mut others = vec![Placement::whole(SIMD)];
        if self.workers > 1 {
            others.extend([
                Placement::whole(WORKERS),
                Placement::split([(SCALAR, 0.3), (SIMD, 0.7)]),
            ]);
        }
        let mut result = |operator, placement: &Placement| -> Vec<u32> {
            self.y[..ITEMS as usize].fill(1.0);
            self.run(Shape { operator, items: ITEMS }, placement);
            self.y[..ITEMS as usize].iter().map(|value| value.to_bits()).collect()
        };
        (0..SCALAR_KERNELS.len()).all(|operator| {
            let expected = result(operator, &Placement::whole(SCALAR));
            let mut possible = others.iter().filter(|it| operator != HASH || !it.units.is_split());
            possible.all(|placement| result(operator, placement) == expected)
        })
    }
}

/// This thread takes chunks from the front and the others from the back, so that from one task to
/// the next most data stays in the same core's cache.
fn share_out(kernel: Kernel, x: &[f32], y: &mut [f32], width: usize, workers: usize) {
    let size = y.len().div_ceil(workers * CHUNKS_PER_WORKER).next_multiple_of(CHUNK_ALIGNMENT);
    let chunks = Mutex::new(x.chunks(width * size).zip(y.chunks_mut(size)));
    let take = |from_front: bool| {
        let mut chunks = chunks.lock().expect("no kernel panics");
        if from_front { chunks.next() } else { chunks.next_back() }
    };
    let work = |from_front: bool| {
        while let Some((x, y)) = take(from_front) {
            kernel(x, y);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..workers {
            scope.spawn(|_| work(false));
        }
        work(true);
    });
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use models::mapping::DESCRIBED_ITEMS;
    use models::mapping::trial::operators;
    use protocol::Program;

    use super::*;

    #[test]
    fn sharing_and_splitting_cover_every_item_once() {
        assert!(Units::new(3).agree());
    }

    #[test]
    fn each_kernel_computes_what_its_program_prints() {
        let mut units = Units::new(1);
        for (operator, described) in operators().iter().enumerate() {
            let path = format!("../lessons/operators/{}.c", described.name);
            let program = Program::new("main.c", &std::fs::read_to_string(path).unwrap());
            let report = driver::Driver::new(host::Interpreter).races(&program, &mut ()).unwrap();
            let printed: f64 = report.output.trim().parse().unwrap();

            if operator == HASH {
                (0..).zip(&mut units.x).for_each(|(index, x)| *x = f32::from_bits(index));
            }
            units.y.fill(0.0);
            units.run(Shape { operator, items: DESCRIBED_ITEMS }, &Placement::whole(SCALAR));
            let total: f64 = units.y.iter().copied().map(f64::from).sum();
            // The programs print three decimals.
            assert!((total / printed - 1.0).abs() < 1e-5, "{}: {total}", described.name);
        }
    }
}
