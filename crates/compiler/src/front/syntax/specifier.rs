//! What comes before the declarators of a declaration.

use super::attribute::Attributes;
use super::keyword::{self, Specifier};
use super::{Parser, is_name};
use crate::front::check::{Checked, Reported, Storage};
use crate::front::types::{Integer, Kind, Qualifiers, Real, Type};
use crate::source::Span;

pub struct Specifiers {
    pub ty: Type,
    pub storage: Storage,
    pub is_inline: bool,
    pub attributes: Attributes,
}

/// Specifiers as they are being read.
#[derive(Default)]
struct Parts {
    basic: Vec<&'static str>,
    named: Option<Type>,
    qualifiers: Qualifiers,
    storage: Option<Storage>,
    is_inline: bool,
    attributes: Attributes,
}

impl Parser<'_> {
    pub(super) fn at_type(&self) -> bool {
        self.is_type_at(0)
    }

    pub(super) fn is_type_at(&self, ahead: usize) -> bool {
        let token = self.peek_at(ahead);
        token.kind == crate::token::TokenKind::Word
            && (keyword::specifier(&token.text).is_some()
                || self.check.typedef(&token.text).is_some())
    }

    /// specifiers = (storage | qualifier | type-specifier | attributes | "inline")+
    pub(super) fn specifiers(&mut self) -> Checked<Specifiers> {
        let start = self.peek().span;
        let mut parts = Parts::default();
        while !self.at_end() {
            if let Some(specifier) = keyword::specifier(self.text()) {
                if self.follows_unfinished_definition(specifier, &parts) {
                    break;
                }
                self.specifier(specifier, &mut parts)?;
            } else if let Some(ty) = self.check.typedef(self.text()).filter(|_| !parts.has_type()) {
                parts.named = Some(ty.clone());
                self.advance();
            } else {
                break;
            }
        }
        self.finish_specifiers(parts, start)
    }

    /// Whether this is the next declaration, after a `struct { ... }` that lacks its `;`.
    fn follows_unfinished_definition(&self, specifier: Specifier, parts: &Parts) -> bool {
        let is_new_line = self.peek().span.line != self.previous_span().line;
        parts.named.is_some()
            && &*self.tokens[self.position - 1].text == "}"
            && is_new_line
            && !matches!(specifier, Specifier::Attribute)
    }

    fn specifier(&mut self, specifier: Specifier, parts: &mut Parts) -> Checked<()> {
        if let Specifier::Attribute = specifier {
            return self.attributes(&mut parts.attributes);
        }
        let span = self.advance();
        let named = match specifier {
            Specifier::Record { is_union } => self.nested(|parser| parser.record(is_union))?,
            Specifier::Enumeration => self.nested(Self::enumeration)?,
            Specifier::TypeOf => self.parenthesised(Self::type_of_operand)?,
            Specifier::ArgumentList => Type::CHAR.pointer(),
            Specifier::Qualifier(qualifiers) if qualifiers.is_atomic && self.at("(") => {
                parts.qualifiers.is_atomic = true;
                self.parenthesised(Self::type_name)?
            }
            _ => return self.modifier(specifier, parts, span),
        };
        if parts.named.replace(named).is_some() {
            return Err(self.check.error(span, "this declaration already has a type"));
        }
        Ok(())
    }

    fn modifier(&mut self, specifier: Specifier, parts: &mut Parts, span: Span) -> Checked<()> {
        match specifier {
            Specifier::Basic(word) => parts.basic.push(word),
            Specifier::Qualifier(qualifiers) => {
                parts.qualifiers = parts.qualifiers.union(qualifiers)
            }
            Specifier::Inline => parts.is_inline = true,
            Specifier::NoReturn => parts.attributes.never_returns = true,
            Specifier::AlignAs => {
                parts.attributes.align = parts.attributes.align.max(self.alignment()?)
            }
            Specifier::Storage(_) if parts.storage.is_some() => {
                let message = "a declaration can have only one of `static`, `extern` and `typedef`";
                return Err(self.check.error(span, message));
            }
            Specifier::Storage(Storage::Extern) if self.at("\"C\"") => {
                return Err(self.cpp("`extern \"C\"`", "leave it out"));
            }
            Specifier::Storage(storage) => parts.storage = Some(storage),
            Specifier::Unsupported(message, help) => return Err(self.fatal(span, message, help)),
            _ => {}
        }
        Ok(())
    }

    fn finish_specifiers(&mut self, parts: Parts, start: Span) -> Checked<Specifiers> {
        let span = self.span_from(start);
        let ty = match (parts.named, parts.basic.is_empty()) {
            (Some(ty), true) => Some(ty),
            (Some(_), false) => None,
            (None, false) => basic_type(parts.basic),
            (None, true) => Some(self.missing_type(parts.storage)?),
        };
        let ty = ty.ok_or_else(|| self.check.error(span, "these words do not make one type"))?;
        Ok(Specifiers {
            ty: self.check.qualify(&ty, parts.qualifiers, span)?,
            storage: parts.storage.unwrap_or(Storage::Automatic),
            is_inline: parts.is_inline,
            attributes: parts.attributes,
        })
    }

    /// Old C took `int` for granted. That is still accepted for `main()`.
    fn missing_type(&mut self, storage: Option<Storage>) -> Checked<Type> {
        if self.at("main") && self.next_is("(") {
            self.check.warn(
                self.peek().span,
                "`main` has no result type",
                Some("write `int main`".to_string()),
            );
            return Ok(Type::INT);
        }
        if storage == Some(Storage::Automatic) && self.next_is("=") {
            return Err(self.cpp("`auto` without a type", "write the variable's type"));
        }
        Err(self.not_a_type())
    }

    fn not_a_type(&mut self) -> Reported {
        let is_unknown = self.check.lookup(self.text()).is_none();
        let starts_statement = matches!(&*self.peek_at(1).text, "(" | "=" | "[" | "++" | "+=")
            || keyword::is_statement_keyword(self.text());
        if starts_statement && !self.check.is_in_function() {
            let message =
                "this is outside any function, where only a declaration with a type can be";
            let help = "give it a type, move it into a function, or look for a `}` too many above";
            return self.fatal(self.peek().span, message, help);
        }
        match (is_name(self.peek()) && is_unknown).then(|| self.eat_name()).flatten() {
            Some(name) => self.check.undeclared(&name, "type"),
            None => self.unexpected("a type"),
        }
    }

    /// type-name | expression, of which only the type matters
    pub(super) fn type_of_operand(&mut self) -> Checked<Type> {
        if self.at_type() {
            return self.type_name();
        }
        let operand = self.expression()?;
        Ok(self.check.ty(operand))
    }
}

impl Parts {
    fn has_type(&self) -> bool {
        self.named.is_some() || !self.basic.is_empty()
    }
}

fn basic_type(mut words: Vec<&str>) -> Option<Type> {
    words.sort_unstable();
    let (sign, rest) = match words.split_last()? {
        (&sign @ ("signed" | "unsigned"), rest) => (sign, rest),
        _ => ("", &words[..]),
    };
    let integer = match (rest, sign) {
        (["void"], "") => return Some(Type::VOID),
        (["_Bool"], "") => return Some(Type::BOOL),
        (["char"], "") => return Some(Type::CHAR),
        (["float"], "") => return Some(Type::FLOAT),
        (["double"], "") => return Some(Type::DOUBLE),
        (["double", "long"], "") => return Some(Type::new(Kind::Real(Real::LongDouble))),
        (["char"], _) => Integer::SignedChar,
        (["short"] | ["int", "short"], _) => Integer::Short,
        ([] | ["int"], _) => Integer::Int,
        (["long"] | ["int", "long"], _) => Integer::Long,
        (["long", "long"] | ["int", "long", "long"], _) => Integer::LongLong,
        _ => return None,
    };
    Some(Type::integer(if sign == "unsigned" { integer.to_unsigned() } else { integer }))
}
