//! What the preprocessor hands to the parser.

use std::rc::Rc;

use crate::source::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// The spelling, with the quotes, prefix and escapes of a literal as written.
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// A preprocessing number, not yet checked.
    Number,
    Character,
    String,
    Punctuator,
    /// Opens `#pragma cilk grainsize`. The tokens of its value follow, macros expanded.
    GrainPragma,
    /// Closes a pragma.
    PragmaEnd,
    /// The last token of every translation unit.
    End,
}
