//! The engine: one wasm module over shared memory, which runs only in workers.

pub mod analyser;
mod attachments;
pub mod guest;
mod runner;
mod scheduler;
mod scripting;
mod units;

#[cfg(target_feature = "atomics")]
pub use wasm_bindgen_rayon::init_thread_pool;
