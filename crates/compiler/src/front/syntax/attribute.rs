//! GNU attributes. Those that only advise the compiler are ignored.

use super::Parser;
use super::keyword::{self, Specifier};
use crate::front::check::Checked;
use crate::ir::Hook;
use crate::source::Span;
use crate::token::TokenKind;

const ALIGN_LIMIT: i64 = 4096;

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    /// 0 if none was asked for.
    pub align: u32,
    pub is_packed: bool,
    pub never_returns: bool,
    pub hook: Option<Hook>,
    /// In bytes, and where it was asked for.
    pub vector_size: Option<(i64, Span)>,
}

impl Parser<'_> {
    pub(super) fn at_attribute(&self) -> bool {
        matches!(keyword::specifier(self.text()), Some(Specifier::Attribute))
    }

    /// attributes = ("__attribute__" "(" "(" attribute? ("," attribute?)* ")" ")")*
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Checked<()> {
        while self.at_attribute() {
            self.advance();
            self.expect("(")?;
            self.expect("(")?;
            while self.peek().kind == TokenKind::Word || self.at(",") {
                if !self.eat(",") {
                    self.attribute(attributes)?;
                }
            }
            self.expect(")")?;
            self.expect(")")?;
        }
        Ok(())
    }

    /// alignment = "(" (type-name | constant) ")"
    pub(super) fn alignment(&mut self) -> Checked<u32> {
        let start = self.peek().span;
        let align = self.parenthesised(|parser| {
            if parser.at_type() {
                Ok(parser.type_name()?.align().into())
            } else {
                parser.constant("an alignment")
            }
        })?;
        if !(0..=ALIGN_LIMIT).contains(&align) || align.count_ones() > 1 {
            let message = format!("an alignment must be a power of two, up to {ALIGN_LIMIT}");
            return Err(self.check.error(self.span_from(start), message));
        }
        Ok(align as u32)
    }

    /// attribute = word ("(" anything ")")?
    fn attribute(&mut self, attributes: &mut Attributes) -> Checked<()> {
        let name = self.text().trim_matches('_');
        let span = self.advance();
        let instead = match name {
            "cleanup" => "call the function yourself before the variable's block ends",
            "ext_vector_type" => "write `vector_size(16)`, which counts bytes and not lanes",
            "alias" => "define a function that calls the other",
            "mode" => "use a type from <stdint.h>",
            _ => "",
        };
        if !instead.is_empty() {
            let message = format!("the attribute `{name}` is not supported");
            return Err(self.check.error_with_help(span, message, instead));
        }
        attributes.is_packed |= name == "packed";
        attributes.never_returns |= name == "noreturn";
        if name == "aligned" {
            attributes.align =
                attributes.align.max(if self.at("(") { self.alignment()? } else { 16 });
        } else if name == "vector_size" {
            let size = self.parenthesised(|parser| parser.constant("the size of a vector"))?;
            attributes.vector_size = Some((size, self.span_from(span)));
        } else if matches!(name, "constructor" | "destructor") {
            let priority = match self.at("(") {
                true => self.parenthesised(|parser| parser.constant("a priority"))?,
                false => i64::MAX,
            };
            attributes.hook = Some(Hook { runs_at_exit: name == "destructor", priority });
        } else if self.at("(") {
            self.skip_parentheses();
        }
        Ok(())
    }

    pub(super) fn skip_parentheses(&mut self) {
        let mut depth = 0;
        while !self.at_end() {
            depth += i32::from(self.at("(")) - i32::from(self.at(")"));
            self.advance();
            if depth <= 0 {
                return;
            }
        }
    }
}
