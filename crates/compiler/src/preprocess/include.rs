//! `#include`

use super::lexer::{Lexeme, lex, spell};
use super::sources::{Unit, built_in_header};
use super::{NESTING_LIMIT, Preprocessor, Result, advice, too_deep};
use crate::source::{Diagnostic, FileId, Span};

/// The operand of an `#include`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Include {
    pub path: String,
    pub is_quoted: bool,
}

/// What a text may include, whatever its `#if`s decide. A name that a macro makes is not seen.
pub fn includes(text: &str) -> Vec<Include> {
    includes_in(&lex(text, FileId::LIBRARY)).collect()
}

pub(super) fn includes_in(lexemes: &[Lexeme]) -> impl Iterator<Item = Include> {
    lexemes.chunk_by(|_, next| !next.starts_line).filter_map(|line| match line {
        [hash, word, operand @ ..] if hash.is("#") && word.is("include") => {
            Include::parse(&spell(operand))
        }
        _ => None,
    })
}

impl Include {
    fn parse(text: &str) -> Option<Include> {
        let between = |open, close, is_quoted| {
            let path = text.strip_prefix(open)?.split_once(close)?.0.trim().to_owned();
            Some(Include { path, is_quoted })
        };
        between('"', '"', true).or_else(|| between('<', '>', false))
    }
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

    fn header_name(&mut self, operand: &[Lexeme], span: Span) -> Result<Include> {
        let text = match operand.first() {
            Some(first) if first.is_word() => spell(&self.expand_alone(operand, span)?),
            Some(first) if first.kind.is_none() => return Err(advice::stray(&first.text, span)),
            _ => spell(operand),
        };
        Include::parse(&text).ok_or_else(|| {
            Diagnostic::error(span, "`#include` needs a name like <stdio.h> or \"mine.h\"")
        })
    }

    fn find_header(&self, name: &Include) -> Option<Unit> {
        let includer = &self.open_files.last()?.unit;
        let own = || self.sources.find(&name.path, &includer.name);
        if name.is_quoted {
            own().or_else(|| built_in_header(&name.path))
        } else {
            built_in_header(&name.path).or_else(own)
        }
    }
}
