//! What a running program imports, over any WebAssembly engine.
//!
//! A [`Host`] is the state of one run. Whatever runs the program calls [`Host::prepare`], then
//! [`Start::run`], and last [`Host::finish`]. Meanwhile it forwards `env.call` to [`Host::call`]
//! and `env.math` to [`math`]. A [`Machine`] does all that for one worker.

mod clock;
mod host;
#[cfg(feature = "wasmi")]
mod interpreter;
mod layout;
mod math;
mod memory;
mod observer;
mod outcome;
mod output;
mod outside;
mod services;
mod start;

pub use clock::{Clock, SystemClock};
pub use host::{Host, Settings};
#[cfg(feature = "wasmi")]
pub use interpreter::Interpreter;
pub use layout::{DEFAULT_MEMORY_LIMIT, LARGEST_MEMORY_LIMIT, Layout, PAGE_SIZE, Stack};
pub use math::math;
pub use memory::{Memory, OutOfBounds};
pub use observer::{Access, Observer, WorkSpan};
pub use outcome::{Fault, Outcome, Trap};
pub use output::{OUTPUT_KEPT, Output, Sink, Stream};
pub use outside::Outside;
pub use start::Start;

use compiler::abi::Image;

/// A WebAssembly engine that runs serial and instrumented images.
pub trait Machine {
    /// Runs the image to its end. `host` was made for this image and has not been used.
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome;
}
