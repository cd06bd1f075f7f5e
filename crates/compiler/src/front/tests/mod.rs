//! What the front end says and emits. What programs do is compared with gcc in the host's tests.

mod diagnostics;
mod fuzz;
mod limits;
mod lowering;

use crate::ir::Module;
use crate::preprocess::{Sources, preprocess};
use crate::source::{Diagnostic, SourceFile};
use crate::token::Token;

fn tokens(text: &str) -> Vec<Token> {
    let files = [SourceFile { name: "main.c".to_string(), text: text.to_string() }];
    let preprocessed = preprocess(&Sources::new(&files, &[], &[]).unwrap(), 0);
    assert_eq!(preprocessed.diagnostics, []);
    preprocessed.tokens
}

fn translate(text: &str) -> (Option<Module>, Vec<Diagnostic>) {
    super::translate(&tokens(text))
}
