//! Conditions: `!`, `&&`, `||` and `?:`.

use super::convert::may_point_alike;
use super::{Checked, Checker};
use crate::front::tree::{ExprId, ExprKind};
use crate::front::types::Type;
use crate::ir::{self, BinaryOp};
use crate::source::Span;

impl Checker {
    /// A value that fits an `I32`, and is zero exactly when the operand is.
    pub fn condition(&mut self, operand: ExprId) -> Checked<ExprId> {
        let mut value = self.value(operand)?;
        let ty = self.ty(value);
        if !ty.is_scalar() {
            let message = format!("a condition must be a number or a pointer, but this is `{ty}`");
            return Err(self.error(self.span(value), message));
        }
        while let ExprKind::Convert(inner) = self.unit[value].kind
            && let Some(wide) = self.unit[value].ty.as_integer()
            && self.unit[inner].ty.as_integer().is_some_and(|narrow| wide.holds(narrow))
        {
            value = inner;
        }
        if self.unit[value].ty.register() == ir::Type::I32 {
            return Ok(value);
        }
        Ok(self.apply_constant(BinaryOp::NotEqual, value, 0))
    }

    pub fn not(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let condition = self.condition(operand)?;
        let zero = self.integer(0, self.ty(condition), span);
        Ok(self.operate(BinaryOp::Equal, condition, zero, Type::INT, span))
    }

    pub fn logical(&mut self, is_and: bool, left: ExprId, right: ExprId) -> Checked<ExprId> {
        let span = self.span(left).through(self.span(right));
        let (left, right) = (self.condition(left)?, self.condition(right)?);
        if let Some(known) = self.unit[left].as_integer() {
            let decider = if (known != 0) == is_and { right } else { left };
            return Ok(self.apply_constant(BinaryOp::NotEqual, decider, 0));
        }
        let depth = self.unit[left].depth.max(self.unit[right].depth + 1);
        let chain = &mut self.unit[left];
        match &mut chain.kind {
            ExprKind::Logical { is_and: same, operands } if *same == is_and => {
                operands.push(right);
                (chain.span, chain.depth) = (span, depth);
                self.note_depth(depth, span);
                Ok(left)
            }
            _ => {
                let operands = vec![left, right];
                Ok(self.add(ExprKind::Logical { is_and, operands }, Type::INT, span))
            }
        }
    }

    /// `then` is missing in GNU C's `a ?: b`.
    pub fn conditional(
        &mut self,
        test: ExprId,
        then: Option<ExprId>,
        otherwise: ExprId,
    ) -> Checked<ExprId> {
        let span = self.span(test).through(self.span(otherwise));
        let mut effects = Vec::new();
        let mut test = self.value(test)?;
        if then.is_none() {
            test = self.share(test, &mut effects);
        }
        let condition = self.condition(test)?;
        let (then, otherwise) = (self.value(then.unwrap_or(test))?, self.value(otherwise)?);
        let ty = self.type_of_choice(then, otherwise, span)?;
        let (then, otherwise) = (self.convert(then, &ty), self.convert(otherwise, &ty));
        let choice = self.choose(condition, then, otherwise, span);
        Ok(self.sequence(effects, choice, span))
    }

    pub(super) fn choose(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        span: Span,
    ) -> ExprId {
        match self.unit[condition].as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => {
                self.add(ExprKind::Conditional { condition, then, otherwise }, self.ty(then), span)
            }
        }
    }

    fn type_of_choice(&mut self, first: ExprId, second: ExprId, span: Span) -> Checked<Type> {
        let (left, right) = (self.ty(first), self.ty(second));
        let mismatch = || format!("the two results of `?:` are `{left}` and `{right}`");
        Ok(match (left.pointee(), right.pointee()) {
            _ if left.is_arithmetic() && right.is_arithmetic() => left.common(&right),
            _ if left.is_void() || right.is_void() => Type::VOID,
            (Some(_), _) if self.is_null(second) => left,
            (_, Some(_)) if self.is_null(first) => right,
            (Some(a), Some(b)) => {
                if !may_point_alike(a, b) {
                    self.warn(span, mismatch(), None);
                }
                if b.is_void() { b.qualified(a.qualifiers) } else { a.qualified(b.qualifiers) }
                    .pointer()
            }
            _ if left.matches(&right) => left,
            _ => return Err(self.error(span, mismatch())),
        })
    }
}
