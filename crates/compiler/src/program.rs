//! From source files to one linked module.

use crate::ir::Module;
use crate::sliders::Slider;
use crate::source::{Diagnostic, SourceFile};

/// The macro that follows the Grain slider.
pub const GRAIN_MACRO: &str = "GRAIN";

/// A program that compiled, ready for [`crate::back::emit`].
#[derive(Clone, Debug)]
pub struct Program {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
    pub sliders: Vec<Slider>,
    /// It has a `cilk_for` without a pragma, or it uses [`GRAIN_MACRO`].
    pub uses_grain: bool,
    /// It uses [`GRAIN_MACRO`], so another grain needs another compilation.
    pub uses_grain_macro: bool,
}

/// Compiles and links every file that is not a header.
///
/// Each of `defines` is a macro's name and value, and overrides the files' own `#define` of it.
pub fn compile(
    _files: &[SourceFile],
    _defines: &[(String, String)],
) -> Result<Program, Vec<Diagnostic>> {
    let _ = crate::services::header();
    todo!()
}
