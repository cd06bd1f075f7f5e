//! The back end: lowers a linked module to one flavour of WebAssembly.

use crate::abi::{Flavour, Image};
use crate::ir::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub flavour: Flavour,
    /// The grain of each `cilk_for` that has no pragma; `None` for OpenCilk's default.
    pub grain: Option<u64>,
}

/// `module` is linked, and exports `main` with two `I32` parameters and an `I32` result.
pub fn emit(_module: &Module, _options: Options) -> Image {
    todo!()
}
