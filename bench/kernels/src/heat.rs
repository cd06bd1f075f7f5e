//! A five-point heat stencil, with a parallel loop over the rows in each time step.

use rayon::prelude::*;

use crate::support::{Region, checksum_of_doubles, mix};

const N: usize = 512;
const STEPS: u32 = 200;
const GRAIN: usize = 16;

type Row = [f64; N];

pub fn run(region: &mut Region) -> u64 {
    let random_row = |i| std::array::from_fn(|j| (mix((i * N + j) as u64) % 100) as f64);
    let mut grid: Vec<Row> = (0..N).map(random_row).collect();
    let mut next = grid.clone();
    region.time(|| {
        for _ in 0..STEPS {
            let rows = next[1..N - 1].par_iter_mut().zip(grid.par_windows(3));
            rows.with_max_len(GRAIN)
                .for_each(|(out, rows)| relax_row(&rows[0], &rows[1], &rows[2], out));
            std::mem::swap(&mut grid, &mut next);
        }
    });
    checksum_of_doubles(grid.as_flattened())
}

fn relax_row(above: &Row, row: &Row, below: &Row, out: &mut Row) {
    for j in 1..N - 1 {
        out[j] = 0.2 * (row[j - 1] + row[j] + row[j + 1] + above[j] + below[j]);
    }
}
