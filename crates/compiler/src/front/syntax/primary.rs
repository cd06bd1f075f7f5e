//! The expressions that operators are applied to.

use super::literal::{self, Number};
use super::{Parser, keyword};
use crate::front::check::{Checked, Name, Scope};
use crate::front::tree::{ExprId, RegionKind};
use crate::front::types::Type;
use crate::token::TokenKind;

impl Parser<'_> {
    /// primary = name | number | character | string+ | "(" expression ")" | "(" block ")" | generic
    pub(super) fn primary(&mut self) -> Checked<ExprId> {
        match self.peek().kind {
            TokenKind::Punctuator if self.at("(") && self.next_is("{") => {
                self.parenthesised(Self::statement_expression)
            }
            TokenKind::Punctuator if self.at("(") => self.parenthesised(Self::expression),
            TokenKind::Number => self.number(),
            TokenKind::Character => self.character(),
            TokenKind::String => self.strings(),
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Checked<ExprId> {
        let Some(name) = self.eat_name() else {
            return match self.text() {
                "_Generic" => self.generic_selection(),
                word if keyword::is_assembly(word) => Err(self.no_assembly()),
                "&&" if self.next_is_name() => {
                    let message = "taking the address of a label is not supported";
                    Err(self.check.error_with_help(self.peek().span, message, "use a `switch`"))
                }
                _ => Err(self.unexpected("an expression")),
            };
        };
        if name.text.starts_with("__") && self.check.lookup(&name.text).is_none() {
            return self.reserved_name(&name);
        }
        self.check.name(&name, self.at("("))
    }

    fn reserved_name(&mut self, name: &Name) -> Checked<ExprId> {
        if matches!(&*name.text, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") {
            let bytes = self.check.function_name().bytes().chain([0]).collect();
            return Ok(self.check.string(bytes, Type::CHAR, name.span));
        }
        if self.at("(") { self.builtin_call(name) } else { self.check.name(name, false) }
    }

    fn number(&mut self) -> Checked<ExprId> {
        let (text, span) = (self.text(), self.advance());
        match literal::number(text) {
            Ok(Number::Integer(value, ty)) => Ok(self.check.integer(value as i64, ty, span)),
            Ok(Number::Real(value, ty)) => Ok(self.check.real(value, ty, span)),
            Err(message) => Err(self.check.error(span, message)),
        }
    }

    fn character(&mut self) -> Checked<ExprId> {
        let (text, span) = (self.text(), self.advance());
        let ty = literal::character_type(text);
        let units =
            literal::code_units(text, ty.align()).map_err(|it| self.check.error(span, it))?;
        let value = match units[..] {
            [unit] => self.check.integer(unit.into(), ty, span),
            [] => {
                return Err(self.check.error_with_help(
                    span,
                    "this character is empty",
                    "the null character is '\\0'",
                ));
            }
            _ => {
                let help = "a string is written in double quotes".to_string();
                self.check.warn(
                    span,
                    "there is more than one byte in these single quotes",
                    Some(help),
                );
                let packed = units.iter().fold(0, |packed, unit| packed << 8 | (unit & 0xff));
                self.check.integer(packed.into(), Type::INT, span)
            }
        };
        Ok(self.check.promoted(value))
    }

    fn strings(&mut self) -> Checked<ExprId> {
        let start = self.peek().span;
        let rest = &self.tokens[self.position..];
        let parts =
            &rest[..rest.iter().take_while(|token| token.kind == TokenKind::String).count()];
        let types = parts.iter().map(|part| literal::character_type(&part.text));
        let element = types.max_by_key(Type::align).unwrap_or(Type::CHAR);
        let width = element.align();
        let mut bytes = Vec::new();
        for part in parts {
            let span = self.advance();
            let units =
                literal::code_units(&part.text, width).map_err(|it| self.check.error(span, it))?;
            bytes.extend(
                units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(width as usize)),
            );
        }
        bytes.resize(bytes.len() + width as usize, 0);
        Ok(self.check.string(bytes, element, self.span_from(start)))
    }

    fn statement_expression(&mut self) -> Checked<ExprId> {
        let start = self.peek().span;
        if !self.check.is_in_function() {
            return Err(self
                .check
                .error(start, "a statement expression can only be inside a function"));
        }
        let (first, mark) = (self.check.statements().len(), self.check.mark());
        let outer_sizes = std::mem::take(&mut self.check.pending_sizes);
        let outer_depth = std::mem::take(&mut self.check.deepest);
        self.check.enter_region(RegionKind::StatementExpression, start)?;
        self.check.push_scope(Scope::default());
        self.braced_items()?;
        let value = self.check.statement_expression(first, mark, self.span_from(start));
        self.check.pending_sizes = outer_sizes;
        self.check.deepest = self.check.deepest.max(outer_depth);
        Ok(value)
    }
}
