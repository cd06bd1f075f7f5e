//! Arithmetic and comparisons. A C operator is named by the signed form of its IR operation.

use super::convert::may_point_alike;
use super::{Checked, Checker, Reported};
use crate::front::tree::{ExprId, ExprKind};
use crate::front::types::Type;
use crate::ir::{BinaryOp, UnaryOp};
use crate::source::Span;

impl Checker {
    /// `at` is the operator itself.
    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Span,
    ) -> Checked<ExprId> {
        use BinaryOp::*;
        let (left, right) = (self.value(left)?, self.value(right)?);
        let (left_ty, right_ty) = (self.ty(left), self.ty(right));
        let span = self.span(left).through(self.span(right));
        let are_integers = left_ty.is_integer() && right_ty.is_integer();
        let are_numbers = left_ty.is_arithmetic() && right_ty.is_arithmetic();
        let takes_reals = matches!(op, Add | Sub | Mul | Div) || op.is_comparison();
        if are_integers || (are_numbers && takes_reals) {
            return Ok(self.arithmetic(op, left, right, span));
        }
        if left_ty.is_vector() || right_ty.is_vector() {
            let result = self.vector_binary(op, left, right);
            return result.ok_or_else(|| self.bad_operands(op, &left_ty, &right_ty, at));
        }
        match (op, left_ty.is_pointer(), right_ty.is_pointer()) {
            (Add | Sub, true, _) if right_ty.is_integer() => self.advance(op, left, right, span),
            (Add, _, true) if left_ty.is_integer() => self.advance(op, right, left, span),
            (Sub, true, true) => self.distance(left, right, span),
            (_, true, _) | (_, _, true) if op.is_comparison() => {
                self.compare_pointers(op, left, right, at)
            }
            _ => Err(self.bad_operands(op, &left_ty, &right_ty, at)),
        }
    }

    pub fn negate(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let value = self.unary_plus(operand, span)?;
        let ty = self.ty(value);
        Ok(match self.unit[value].kind {
            _ if ty.is_vector() => self.negate_vector(value, span)?,
            ExprKind::Real(constant) => self.real(-constant, ty, span),
            _ if ty.is_real() => self.add(ExprKind::Unary(UnaryOp::Negate, value), ty, span),
            _ => {
                let zero = self.integer(0, ty.clone(), span);
                self.operate(BinaryOp::Sub, zero, value, ty, span)
            }
        })
    }

    pub fn unary_plus(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let value = self.value(operand)?;
        let ty = self.ty(value);
        if !ty.is_arithmetic() && !ty.is_vector() {
            return Err(self.error(span, format!("a sign needs a number, but this is `{ty}`")));
        }
        Ok(self.promoted(value))
    }

    pub fn complement(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        if self.unit[operand].ty.lane().is_some_and(Type::is_integer) {
            let ones = self.integer(-1, Type::INT, span);
            return self.binary(BinaryOp::Xor, operand, ones, span);
        }
        let value = self.integer_value(operand, "the operand of `~`")?;
        let ones = self.integer(-1, self.ty(value), span);
        Ok(self.operate(BinaryOp::Xor, value, ones, self.ty(value), span))
    }

    fn arithmetic(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let common = match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.unit[left].ty.promoted(),
            _ => self.unit[left].ty.common(&self.unit[right].ty),
        };
        let (left, right) = (self.convert(left, &common), self.convert(right, &common));
        let ty = if op.is_comparison() { Type::INT } else { common };
        self.operate(op, left, right, ty, span)
    }

    /// A pointer plus or minus an integer. Addresses have 32 bits, so the index is wrapped first.
    pub(super) fn advance(
        &mut self,
        op: BinaryOp,
        pointer: ExprId,
        index: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let stride = self.stride(pointer, span)?;
        let index = self.convert(index, &Type::INT);
        let bytes = self.apply(BinaryOp::Mul, index, stride);
        Ok(self.operate(op, pointer, bytes, self.ty(pointer), span))
    }

    pub(super) fn distance(&mut self, left: ExprId, right: ExprId, span: Span) -> Checked<ExprId> {
        let (left_ty, right_ty) = (self.ty(left), self.ty(right));
        if !left_ty.pointee().zip(right_ty.pointee()).is_some_and(|(a, b)| a.matches(b)) {
            return Err(self.bad_operands(BinaryOp::Sub, &left_ty, &right_ty, span));
        }
        let stride = self.stride(left, span)?;
        let bytes = self.operate(BinaryOp::Sub, left, right, Type::INT, span);
        let count = match self.unit[stride].as_integer() {
            Some(size @ 2..) if size.count_ones() == 1 => {
                self.apply_constant(BinaryOp::ShiftRight, bytes, size.ilog2().into())
            }
            _ => self.apply(BinaryOp::Div, bytes, stride),
        };
        Ok(self.convert(count, &Type::LONG))
    }

    fn stride(&mut self, pointer: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.ty(pointer);
        self.size_in_bytes(ty.pointee().unwrap_or(&Type::CHAR), span)
    }

    fn compare_pointers(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Span,
    ) -> Checked<ExprId> {
        let (left_ty, right_ty) = (self.ty(left), self.ty(right));
        let span = self.span(left).through(self.span(right));
        let is_usual = match (left_ty.pointee(), right_ty.pointee()) {
            (Some(left), Some(right)) => may_point_alike(left, right),
            _ if left_ty.is_integer() => self.is_null(left),
            _ if right_ty.is_integer() => self.is_null(right),
            _ => return Err(self.bad_operands(op, &left_ty, &right_ty, at)),
        };
        if !is_usual {
            self.warn(at, format!("this compares `{left_ty}` with `{right_ty}`"), None);
        } else if !self.is_null(right)
            && self.string_text(left).or(self.string_text(right)).is_some()
        {
            let help = "use `strcmp(a, b) == 0` from <string.h>".to_string();
            self.warn(at, "this compares the addresses of strings, not their text", Some(help));
        }
        let ty = if left_ty.is_pointer() { left_ty } else { right_ty };
        let (left, right) = (self.convert(left, &ty), self.convert(right, &ty));
        Ok(self.operate(op, left, right, Type::INT, span))
    }

    fn bad_operands(&mut self, op: BinaryOp, left: &Type, right: &Type, at: Span) -> Reported {
        let message = format!("this operator does not work on `{left}` and `{right}`");
        let help = match op {
            _ if left.is_void() || right.is_void() => {
                "a function that returns `void` gives no value"
            }
            _ if left.is_aggregate() || right.is_aggregate() => "work on the members one by one",
            _ if left.is_vector() || right.is_vector() => {
                "both sides need the same kind of lanes, and bits are worked on in integer lanes; \
                 a cast between vectors keeps their bits"
            }
            BinaryOp::Rem if left.is_real() || right.is_real() => "use `fmod` from <math.h>",
            BinaryOp::Xor if left.is_real() || right.is_real() => {
                "`^` is exclusive or; for a power, use `pow` from <math.h>"
            }
            _ => return self.error(at, message),
        };
        self.error_with_help(at, message, help)
    }
}
