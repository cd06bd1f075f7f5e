//! The engines that run programs. Most that are checked or graded are over before Cranelift could
//! have compiled them, so the interpreter has the first turn.

mod native;
mod rehearsal;
mod tiered;

use std::time::Duration;

use compiler::abi::Image;

pub use native::{Native, with_room_for_calls};
pub use rehearsal::{Rehearsal, rehearse};
pub use tiered::Tiered;

/// The length of the interpreter's turn, so that at worst a run waits twice as long for its code.
fn time_to_compile(image: &Image) -> Duration {
    Duration::from_micros(image.wasm.len() as u64)
}
