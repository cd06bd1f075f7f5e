//! The front end: from preprocessed tokens to one translation unit's IR.

use crate::ir;
use crate::source::Diagnostic;
use crate::token::Token;

/// The module is `None` exactly when some diagnostic is an error.
pub fn translate(_tokens: &[Token]) -> (Option<ir::Module>, Vec<Diagnostic>) {
    todo!()
}
