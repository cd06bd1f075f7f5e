//! The benchmark's kernels on Rayon. Each has a twin in `c/` with the same algorithm, input and
//! cut-off. This is a wasm module of its own, which only the comparison downloads.

mod fib;
mod fine_loop;
mod flat_spawns;
mod heat;
mod matmul;
mod merge_sort;
mod nqueens;
mod quicksort;
mod reducer_loop;
mod skewed_loop;
mod support;
mod tiny_jobs;
mod tree_search;
mod tree_sum;

use wasm_bindgen::prelude::*;
#[cfg(target_feature = "atomics")]
pub use wasm_bindgen_rayon::init_thread_pool;

use crate::support::Region;

#[wasm_bindgen]
pub struct Sample {
    pub milliseconds: f64,
    pub checksum: u64,
}

#[wasm_bindgen(js_name = runKernel)]
pub fn run_kernel(name: &str) -> Result<Sample, JsError> {
    let kernel = match name {
        "fib" => fib::run,
        "nqueens" => nqueens::run,
        "tree_sum" => tree_sum::run,
        "tree_search" => tree_search::run,
        "fine_loop" => fine_loop::run,
        "quicksort" => quicksort::run,
        "merge_sort" => merge_sort::run,
        "matmul" => matmul::run,
        "heat" => heat::run,
        "skewed_loop" => skewed_loop::run,
        "flat_spawns" => flat_spawns::run,
        "reducer_loop" => reducer_loop::run,
        "tiny_jobs" => tiny_jobs::run,
        _ => return Err(JsError::new(&format!("there is no kernel `{name}`"))),
    };
    let mut region = Region::default();
    // Starting inside the pool spares Rayon a hand-over to it at every parallel step.
    let checksum = rayon::scope(|_| kernel(&mut region));
    Ok(Sample { milliseconds: region.milliseconds, checksum })
}
