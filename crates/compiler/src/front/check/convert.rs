//! Turning objects into values, and values of one type into another.

use super::{Checked, Checker};
use crate::front::tree::{ExprId, ExprKind};
use crate::front::types::{Kind, Type};
use crate::source::Span;

impl Checker {
    /// Reads an object, or takes the address of an array or a function.
    pub fn value(&mut self, id: ExprId) -> Checked<ExprId> {
        let (ty, span) = (self.ty(id), self.span(id));
        match &ty.kind {
            Kind::Array(element, _) => Ok(self.address(id, element.pointer(), span)),
            Kind::Function(_) => Ok(self.address(id, ty.pointer(), span)),
            Kind::Record(record) if record.layout().is_none() => Err(self.incomplete(&ty, span)),
            _ if self.is_place(id) => Ok(self.load(id)),
            _ => Ok(id),
        }
    }

    pub(super) fn is_place(&self, id: ExprId) -> bool {
        use ExprKind::*;
        matches!(
            self.unit[id].kind,
            Local(_) | Global(_) | Deref(_) | Member { .. } | View { .. } | CompoundLiteral(..)
        )
    }

    pub(super) fn load(&mut self, object: ExprId) -> ExprId {
        let (ty, span) = (self.unit[object].ty.unqualified(), self.span(object));
        let known = match self.unit[object].kind {
            ExprKind::Local(id) => self.unit[id].constant,
            ExprKind::Global(id) => self.unit[id].constant,
            _ => None,
        };
        let kind = match known.map(|constant| &self.unit[constant].kind) {
            Some(&ExprKind::Integer(value)) => ExprKind::Integer(value),
            Some(&ExprKind::Real(value)) => ExprKind::Real(value),
            _ => ExprKind::Load(object),
        };
        let value = self.add(kind, ty, span);
        self.promote_bit_field(value, object)
    }

    /// A bit-field whose values all fit an `int` is read as one.
    pub(super) fn promote_bit_field(&mut self, value: ExprId, object: ExprId) -> ExprId {
        match self.unit[object].bit_field() {
            Some(bits) if bits.width < 32 => self.convert(value, &Type::INT),
            _ => value,
        }
    }

    pub fn promoted(&mut self, value: ExprId) -> ExprId {
        self.convert(value, &self.unit[value].ty.promoted())
    }

    /// Converts a value, asking no questions.
    pub fn convert(&mut self, value: ExprId, to: &Type) -> ExprId {
        let from = &self.unit[value].ty;
        // Pointers to variable-length arrays match, and may still differ in their strides.
        if from.matches(to) && !to.pointee().is_some_and(Type::is_aggregate) {
            return value;
        }
        self.fold_conversion(value, to).unwrap_or_else(|| {
            self.add(ExprKind::Convert(value), to.unqualified(), self.span(value))
        })
    }

    pub fn cast(&mut self, operand: ExprId, to: &Type, span: Span) -> Checked<ExprId> {
        let value = self.value(operand)?;
        let from = self.ty(value);
        let mixes_pointer_and_real =
            (from.is_pointer() && to.is_real()) || (from.is_real() && to.is_pointer());
        let is_possible = (from.is_scalar() && to.is_scalar() && !mixes_pointer_and_real)
            || (from.is_vector() && to.is_vector())
            || to.is_void()
            || from.matches(to);
        if !is_possible {
            let message = format!("`{from}` cannot be cast to `{to}`");
            return Err(match vector_hint(&from, to) {
                Some(help) => self.error_with_help(span, message, help),
                None => self.error(span, message),
            });
        }
        let result = self.convert(value, to);
        self.unit[result].span = span;
        Ok(result)
    }

    /// Converts as assignment does. `purpose` names what takes the value, for messages.
    pub fn coerce(
        &mut self,
        operand: ExprId,
        to: &Type,
        purpose: &dyn Fn() -> String,
    ) -> Checked<ExprId> {
        let value = self.value(operand)?;
        let (from, span) = (self.ty(value), self.span(value));
        let mismatch =
            || format!("{} needs `{}`, but this is `{from}`", purpose(), to.unqualified());
        let hint = || conversion_hint(&from, to);
        match (from.pointee(), to.pointee()) {
            _ if from.is_arithmetic() && to.is_arithmetic() => {}
            _ if from.has_lanes_like(to) => {}
            (_, Some(_)) if self.is_null(value) => {}
            (Some(_), None) if to.is_bool() => {}
            (Some(source), Some(target)) => {
                let is_const = |ty: &Type| ty.innermost_element().qualifiers.is_const;
                if !may_point_alike(source, target) {
                    self.warn(span, mismatch(), hint());
                } else if is_const(source) && !is_const(target) {
                    self.warn(span, mismatch(), Some("this loses the `const`".to_string()));
                }
            }
            (Some(_), None) | (None, Some(_)) if from.is_integer() || to.is_integer() => {
                self.warn(span, mismatch(), hint());
            }
            _ if from.matches(to) && !to.is_void() => {}
            _ => {
                return Err(match hint() {
                    Some(help) => self.error_with_help(span, mismatch(), help),
                    None => self.error(span, mismatch()),
                });
            }
        }
        Ok(self.convert(value, to))
    }

    pub(super) fn is_null(&self, value: ExprId) -> bool {
        let ty = &self.unit[value].ty;
        self.unit[value].as_integer() == Some(0) && ty.pointee().is_none_or(Type::is_void)
    }

    /// The value of an integer constant expression.
    pub fn constant(&mut self, operand: ExprId, what: &str) -> Checked<i64> {
        let value = self.value(operand)?;
        match self.unit[value].as_integer() {
            Some(constant) if self.unit[value].ty.is_integer() => Ok(constant),
            _ => Err(self.error(self.span(value), format!("{what} must be an integer constant"))),
        }
    }

    pub fn integer_value(&mut self, operand: ExprId, what: &str) -> Checked<ExprId> {
        let value = self.value(operand)?;
        let ty = self.ty(value);
        if !ty.is_integer() {
            let message = format!("{what} must be an integer, but this is `{ty}`");
            return Err(self.error(self.span(value), message));
        }
        Ok(self.promoted(value))
    }
}

pub(super) fn may_point_alike(left: &Type, right: &Type) -> bool {
    let differ_in_sign_only =
        left.is_integer() && right.is_integer() && left.size() == right.size();
    left.is_void() || right.is_void() || left.matches(right) || differ_in_sign_only
}

fn conversion_hint(from: &Type, to: &Type) -> Option<String> {
    let help = if from.is_void() {
        "a function that returns `void` gives no value"
    } else if to.pointee().is_some_and(|pointee| pointee.matches(from)) {
        "put `&` before it to take its address"
    } else if from.pointee().is_some_and(|pointee| pointee.matches(&Type::CHAR)) && to.is_integer()
    {
        "a single character is written in single quotes, as in 'a'"
    } else if from.pointee().is_some_and(|pointee| pointee.matches(to)) {
        "put `*` before it to get what it points to"
    } else {
        vector_hint(from, to)?
    };
    Some(help.to_string())
}

fn vector_hint(from: &Type, to: &Type) -> Option<&'static str> {
    match (from.is_vector(), to.is_vector()) {
        (true, true) => Some("a cast keeps the bits, and `__builtin_convertvector` the values"),
        (true, false) => Some("choose a lane, as in `v[0]`"),
        (false, true) => Some("give each lane its value in braces, as in `{x, x, x, x}`"),
        (false, false) => None,
    }
}
