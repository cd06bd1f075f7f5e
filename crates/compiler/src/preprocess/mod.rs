//! The C preprocessor: from source files to the tokens of one translation unit.
//!
//! A macro is switched off while its expansion is being read, and a name met during that time is
//! marked inert. This does the work of hide sets at no cost per token.

mod advice;
mod condition;
mod definition;
mod directive;
mod expansion;
mod include;
mod lexer;
mod sources;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use include::{Include, includes};
pub use sources::Sources;

use self::definition::Macro;
use self::directive::Conditional;
use self::expansion::Pending;
use self::lexer::Lexeme;
use self::sources::Unit;
use crate::source::{Diagnostic, FileId, Span};
use crate::token::{Token, TokenKind};

/// The most bytes of source, before and after macro expansion.
pub const SOURCE_LIMIT: usize = 4 * 1024 * 1024;
/// How deep includes, macro arguments and `#if` expressions may nest.
const NESTING_LIMIT: usize = 256;
/// Bounds the bytes that pass through macros and includes, even if they expand to nothing.
const EFFORT_LIMIT: usize = 4 * SOURCE_LIMIT;
const MOST_DIAGNOSTICS: usize = 20;

#[derive(Default)]
pub struct Preprocessed {
    /// Ends with [`TokenKind::End`], unless there was an error.
    pub tokens: Vec<Token>,
    pub diagnostics: Vec<Diagnostic>,
    pub uses_grain_macro: bool,
    /// In bytes, from `#pragma spanlab memory`.
    pub memory_limit: Option<u32>,
    /// The user's `#include`s of built-in headers. A token of such a header has the span of its
    /// `#include`, but in [`FileId::LIBRARY`].
    pub library_includes: Vec<Span>,
}

pub fn preprocess(sources: &Sources, file: usize) -> Preprocessed {
    Preprocessor::new(sources).run(sources.user_unit(file))
}

/// Preprocesses a file of libc, which sees nothing of the user's files and defines.
pub fn preprocess_library(name: &str, text: &str) -> Preprocessed {
    Preprocessor::new(&Sources::default()).run(Unit::library(name, text))
}

type Result<T> = std::result::Result<T, Diagnostic>;

struct Preprocessor<'sources> {
    sources: &'sources Sources,
    /// The innermost is last.
    open_files: Vec<OpenFile>,
    included_once: FxHashSet<(FileId, Rc<str>)>,
    macros: FxHashMap<Rc<str>, Rc<Macro>>,
    /// What `#pragma push_macro` put aside, for each name.
    pushed_macros: FxHashMap<String, Vec<Option<Rc<Macro>>>>,
    /// What is read before any file; the next is last.
    pending: Vec<Pending>,
    /// How many macro arguments or directive lines are being expanded. Files are read only at 0.
    depth: usize,
    is_in_condition: bool,
    counter: u32,
    effort: usize,
    result: Preprocessed,
}

struct OpenFile {
    unit: Unit,
    position: usize,
    conditionals: Vec<Conditional>,
    /// What `#line` adds to `__LINE__`, and makes of `__FILE__`.
    line_offset: i64,
    presumed_name: Option<Rc<str>>,
}

impl<'sources> Preprocessor<'sources> {
    fn new(sources: &'sources Sources) -> Self {
        Preprocessor {
            sources,
            open_files: Vec::new(),
            included_once: FxHashSet::default(),
            macros: definition::built_in_macros(),
            pushed_macros: FxHashMap::default(),
            pending: Vec::new(),
            depth: 0,
            is_in_condition: false,
            counter: 0,
            effort: 0,
            result: Preprocessed::default(),
        }
    }

    fn run(mut self, unit: Unit) -> Preprocessed {
        if let Err(error) = self.read_unit(unit) {
            self.result.diagnostics.push(error);
        }
        self.result
    }

    fn read_unit(&mut self, unit: Unit) -> Result<()> {
        let end = unit.lexemes.last().map_or(Span::start_of(unit.file), |last| last.span);
        self.predefine()?;
        self.open(unit);
        let mut size = 0;
        while let Some(lexeme) = self.next_expanded()? {
            size += lexeme.text.len();
            check_size(size, lexeme.span)?;
            if lexeme.is("_Pragma") {
                self.pragma_operator(&lexeme)?;
            } else {
                self.emit(lexeme);
            }
        }
        self.result.tokens.push(Token { kind: TokenKind::End, text: "".into(), span: end });
        Ok(())
    }

    fn predefine(&mut self) -> Result<()> {
        if let Some(predefined) = sources::built_in_header("spanlab/predefined.h") {
            self.open(predefined);
            while self.next_from_files()?.is_some() {}
        }
        for define in self.sources.defines.iter().filter(|define| define.is_predefined) {
            self.define_macro(&define.lexemes)?;
        }
        Ok(())
    }

    fn emit(&mut self, lexeme: Lexeme) {
        let span = match self.result.library_includes.last() {
            Some(&include) if lexeme.span.file == FileId::LIBRARY => {
                Span { file: FileId::LIBRARY, ..include }
            }
            _ => lexeme.span,
        };
        if lexeme.is("__cilkrts_set_param") && lexeme.span.file != FileId::LIBRARY {
            self.report(advice::ignored_parameter(span));
        }
        match lexeme.kind {
            None => self.report(advice::stray(&lexeme.text, span)),
            Some(TokenKind::Word) if lexeme.text.starts_with("CILK_C_") => {
                self.report(advice::old_reducer(&lexeme.text, span));
            }
            Some(kind) => self.result.tokens.push(Token { kind, text: lexeme.text, span }),
        }
    }

    /// For problems that do not stop the preprocessor.
    fn report(&mut self, diagnostic: Diagnostic) {
        let earlier = &self.result.diagnostics;
        let alike = earlier.iter().filter(|other| other.severity == diagnostic.severity);
        if alike.count() < MOST_DIAGNOSTICS {
            self.result.diagnostics.push(diagnostic);
        }
    }

    fn open(&mut self, unit: Unit) {
        let conditionals = Vec::new();
        let file =
            OpenFile { unit, position: 0, conditionals, line_offset: 0, presumed_name: None };
        self.open_files.push(file);
    }

    fn spend(&mut self, lexemes: &[Lexeme], span: Span) -> Result<()> {
        self.effort += lexemes.iter().map(|lexeme| lexeme.text.len() + 1).sum::<usize>();
        if self.effort > EFFORT_LIMIT { Err(too_large(span)) } else { Ok(()) }
    }
}

fn check_size(size: usize, span: Span) -> Result<()> {
    if size > SOURCE_LIMIT { Err(too_large(span)) } else { Ok(()) }
}

fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error(span, "the source exceeds the limit of 4 MiB once its macros are expanded")
}

fn too_deep(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("{what} nest deeper than the limit of {NESTING_LIMIT}"))
}
