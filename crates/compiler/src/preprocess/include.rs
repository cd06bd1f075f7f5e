//! `#include`

use super::lexer::{Lexeme, spell};
use super::sources::{Unit, built_in_header};
use super::{NESTING_LIMIT, Preprocessor, Result, advice, too_deep};
use crate::source::{Diagnostic, FileId, Span};

struct HeaderName {
    path: String,
    is_quoted: bool,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, operand: &[Lexeme], span: Span) -> Result<()> {
        let name = self.header_name(operand, span)?;
        let unit = self.find_header(&name).ok_or_else(|| advice::no_header(&name.path, span))?;
        if self.included_once.contains(&(unit.file, unit.name.clone())) {
            return Ok(());
        }
        if self.open_files.len() > NESTING_LIMIT {
            return Err(too_deep("`#include`s", span).with_help("give the header a `#pragma once`"));
        }
        if unit.file == FileId::LIBRARY && span.file != FileId::LIBRARY {
            self.result.library_includes.push(span);
        }
        self.spend(&unit.lexemes, span)?;
        self.open(unit);
        Ok(())
    }

    /// Reads the operand of `__has_include`.
    pub(super) fn has_include_operator(&mut self, name: &Lexeme) -> Result<bool> {
        let mut operand = Vec::new();
        while let Some(lexeme) = self.next_unexpanded()?.filter(|lexeme| !lexeme.is(")")) {
            operand.push(lexeme);
        }
        let header = self.header_name(operand.get(1..).unwrap_or_default(), name.span)?;
        Ok(self.find_header(&header).is_some())
    }

    fn header_name(&mut self, operand: &[Lexeme], span: Span) -> Result<HeaderName> {
        let text = match operand.first() {
            Some(first) if first.is_word() => spell(&self.expand_alone(operand, span)?),
            Some(first) if first.kind.is_none() => return Err(advice::stray(&first.text, span)),
            _ => spell(operand),
        };
        let between = |open, close| Some(text.strip_prefix(open)?.split_once(close)?.0.trim());
        match (between('"', '"'), between('<', '>')) {
            (Some(path), _) => Ok(HeaderName { path: path.to_owned(), is_quoted: true }),
            (_, Some(path)) => Ok(HeaderName { path: path.to_owned(), is_quoted: false }),
            _ => {
                Err(Diagnostic::error(span, "`#include` needs a name like <stdio.h> or \"mine.h\""))
            }
        }
    }

    fn find_header(&self, name: &HeaderName) -> Option<Unit> {
        let includer = &self.open_files.last()?.unit;
        let own = || self.sources.find(&name.path, &includer.name);
        if name.is_quoted {
            own().or_else(|| built_in_header(&name.path))
        } else {
            built_in_header(&name.path).or_else(own)
        }
    }
}
