//! The front end: from preprocessed tokens to one translation unit's IR.
//!
//! C cannot be parsed without knowing its types, so `syntax` drives `check` as it reads. Together
//! they build the typed `tree`, in which every conversion is explicit and statements are a flat
//! list of jumps. `lower` turns an error-free tree into IR, and cannot fail.
//!
//! Nothing here recurses on the length of the input, only on its nesting, which is limited.

mod check;
mod lower;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod types;

use crate::ir;
use crate::source::{Diagnostic, Severity};
use crate::token::Token;

/// The module is `None` exactly when some diagnostic is an error.
pub fn translate(tokens: &[Token]) -> (Option<ir::Module>, Vec<Diagnostic>) {
    let mut checker = check::Checker::new();
    if !tokens.is_empty() {
        syntax::parse(tokens, &mut checker);
    }
    let mut diagnostics = std::mem::take(&mut checker.diagnostics);
    let is_sound = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    let module = is_sound.then(|| lower::lower(&checker.unit, &mut diagnostics));
    (module, diagnostics)
}

/// How deep brackets, statements and declarators may nest.
const NESTING_LIMIT: u32 = 256;
