//! Cilk C to WebAssembly: text, tokens, syntax, types, Tapir-style IR, wasm.
//!
//! The crate does no I/O, reads no clock and never panics on its input.

pub mod abi;
pub mod back;
pub mod ir;
pub mod services;
pub mod source;

mod front;
mod library;
mod link;
mod preprocess;
mod program;
mod sliders;
mod token;

pub use preprocess::{Include, SOURCE_LIMIT, includes};
pub use program::{GRAIN_MACRO, Program, compile};
pub use sliders::{Slider, sliders};
