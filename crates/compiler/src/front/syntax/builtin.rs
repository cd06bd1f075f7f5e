//! What looks like a call, but takes a type among its arguments.

use super::Parser;
use crate::front::check::{Checked, Name};
use crate::front::tree::ExprId;
use crate::front::types::Type;
use crate::source::Span;

impl Parser<'_> {
    pub(super) fn builtin_call(&mut self, name: &Name) -> Checked<ExprId> {
        let start = name.span;
        match &*name.text {
            "__builtin_offsetof" => self.parenthesised(|parser| parser.offset_of(start)),
            "__builtin_va_arg" => self.parenthesised(|parser| {
                let list = parser.assignment()?;
                parser.expect(",")?;
                let ty = parser.type_name()?;
                parser.check.next_argument(list, &ty, parser.span_from(start))
            }),
            "__builtin_convertvector" => self.parenthesised(|parser| {
                let vector = parser.assignment()?;
                parser.expect(",")?;
                let ty = parser.type_name()?;
                parser.check.convert_vector(vector, &ty, parser.span_from(start))
            }),
            "__builtin_types_compatible_p" => self.parenthesised(|parser| {
                let first = parser.type_name()?;
                parser.expect(",")?;
                let are_compatible = parser.type_name()?.matches(&first);
                Ok(parser.check.integer(are_compatible.into(), Type::INT, start))
            }),
            _ => {
                let arguments = self.arguments()?;
                self.check.call_builtin(name, arguments, self.span_from(start))
            }
        }
    }

    /// generic = "_Generic" "(" assignment ("," (type-name | "default") ":" assignment)+ ")"
    pub(super) fn generic_selection(&mut self) -> Checked<ExprId> {
        self.advance();
        self.parenthesised(|parser| {
            let operand = parser.assignment()?;
            let operand = parser.check.value(operand)?;
            let (ty, span) = (parser.check.ty(operand), parser.check.span(operand));
            let (mut chosen, mut fallback) = (None, None);
            while parser.eat(",") {
                let label = if parser.eat("default") { None } else { Some(parser.type_name()?) };
                parser.expect(":")?;
                let value = Some(parser.assignment()?);
                match label {
                    None => fallback = value,
                    Some(label) if label.matches(&ty) && !label.qualifiers.is_const => {
                        chosen = chosen.or(value)
                    }
                    Some(_) => {}
                }
            }
            chosen.or(fallback).ok_or_else(|| {
                parser.check.error(span, format!("this `_Generic` has no case for `{ty}`"))
            })
        })
    }

    /// type-name "," name ("." name | "[" expression "]")*, as the address of that part of a null object
    fn offset_of(&mut self, span: Span) -> Checked<ExprId> {
        let ty = self.type_name()?;
        self.expect(",")?;
        let null = self.check.integer(0, ty.pointer(), span);
        let mut object = self.check.dereference(null, span)?;
        loop {
            let name = self.expect_name("the name of a member")?;
            object = self.check.member(object, false, &name, name.span)?;
            while self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                object = self.check.index(object, index, span)?;
            }
            if !self.eat(".") {
                let address = self.check.address_of(object, span)?;
                return self.check.cast(address, &Type::SIZE, span);
            }
        }
    }
}
