//! Constant folding, which happens as each node is built.

use std::cmp::Ordering;

use super::Checker;
use crate::front::tree::{ExprId, ExprKind};
use crate::front::types::{Integer, Type};
use crate::ir::BinaryOp;
use crate::source::Span;

impl Checker {
    /// Builds an operation on two values of one register type, or its result if that is known.
    pub(super) fn operate(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        ty: Type,
        span: Span,
    ) -> ExprId {
        use BinaryOp::*;
        let operands = &self.unit[left].ty;
        let op = if operands.is_unsigned() || operands.is_pointer() { unsigned(op) } else { op };
        let bits = if operands.is_pointer() { 32 } else { 8 * operands.size().unwrap_or(4) };
        match (&self.unit[left].kind, op, &self.unit[right].kind) {
            (&ExprKind::Integer(a), _, &ExprKind::Integer(b)) => {
                if let Some(result) = fold_integers(op, a, b, bits) {
                    return self.integer(result, ty, span);
                }
            }
            (&ExprKind::Real(a), _, &ExprKind::Real(b)) => {
                return match op {
                    Add => self.real(a + b, ty, span),
                    Sub => self.real(a - b, ty, span),
                    Mul => self.real(a * b, ty, span),
                    Div => self.real(a / b, ty, span),
                    _ => self.integer(holds(op, a.partial_cmp(&b)).into(), ty, span),
                };
            }
            (_, Add | Sub, ExprKind::Integer(0))
            | (_, Mul | Div | DivUnsigned, ExprKind::Integer(1)) => return self.convert(left, &ty),
            (ExprKind::Integer(0), Add, _) | (ExprKind::Integer(1), Mul, _) => {
                return self.convert(right, &ty);
            }
            _ => {}
        }
        self.add(ExprKind::Binary(op, left, right), ty, span)
    }

    /// `left op right`, in the type of `left` or, for a comparison, as an `int`.
    pub(super) fn apply(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let ty = if op.is_comparison() { Type::INT } else { self.ty(left) };
        self.operate(op, left, right, ty, self.span(left))
    }

    pub(super) fn apply_constant(&mut self, op: BinaryOp, left: ExprId, right: i64) -> ExprId {
        let right = self.integer(right, Type::LONG, self.span(left));
        let right = self.convert(right, &self.ty(left));
        self.apply(op, left, right)
    }

    pub(super) fn fold_conversion(&mut self, value: ExprId, to: &Type) -> Option<ExprId> {
        let (to, span) = (to.unqualified(), self.span(value));
        let is_unsigned = self.unit[value].ty.is_unsigned();
        Some(match self.unit[value].kind {
            ExprKind::Integer(value) if to.is_real() => {
                let exact = if is_unsigned { i128::from(value as u64) } else { value.into() };
                let rounded =
                    if to.size() == Some(4) { (exact as f32).into() } else { exact as f64 };
                self.real(rounded, to, span)
            }
            ExprKind::Integer(value) if to.is_scalar() => self.integer(value, to, span),
            ExprKind::Real(value) if to.is_real() => self.real(value, to, span),
            ExprKind::Real(value) => {
                let truncated = match to.as_integer()? {
                    Integer::Bool => i64::from(value != 0.0),
                    Integer::UnsignedInt => (value as u32).into(),
                    Integer::Long | Integer::LongLong => value as i64,
                    Integer::UnsignedLong | Integer::UnsignedLongLong => value as u64 as i64,
                    _ => (value as i32).into(),
                };
                self.integer(truncated, to, span)
            }
            _ => return None,
        })
    }
}

pub(super) fn unsigned(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    match op {
        Div => DivUnsigned,
        Rem => RemUnsigned,
        ShiftRight => ShiftRightUnsigned,
        Less => LessUnsigned,
        LessEqual => LessEqualUnsigned,
        Greater => GreaterUnsigned,
        GreaterEqual => GreaterEqualUnsigned,
        other => other,
    }
}

/// `None` for a division by zero, which is left to fault when it runs.
fn fold_integers(op: BinaryOp, a: i64, b: i64, bits: u32) -> Option<i64> {
    use BinaryOp::*;
    let (unsigned_a, unsigned_b) = (a as u64, b as u64);
    let shift = b as u32 % bits;
    Some(match op {
        Div | Rem | DivUnsigned | RemUnsigned if b == 0 => return None,
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        Div => a.wrapping_div(b),
        Rem => a.wrapping_rem(b),
        DivUnsigned => (unsigned_a / unsigned_b) as i64,
        RemUnsigned => (unsigned_a % unsigned_b) as i64,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => a << shift,
        ShiftRight => a >> shift,
        ShiftRightUnsigned => (unsigned_a >> shift) as i64,
        LessUnsigned | LessEqualUnsigned | GreaterUnsigned | GreaterEqualUnsigned => {
            holds(op, Some(unsigned_a.cmp(&unsigned_b))).into()
        }
        _ => holds(op, Some(a.cmp(&b))).into(),
    })
}

/// Whether a comparison is true of two values in this order; NaNs have none.
fn holds(comparison: BinaryOp, order: Option<Ordering>) -> bool {
    use BinaryOp::*;
    let Some(order) = order else { return comparison == NotEqual };
    match comparison {
        Equal => order.is_eq(),
        Less | LessUnsigned => order.is_lt(),
        LessEqual | LessEqualUnsigned => order.is_le(),
        Greater | GreaterUnsigned => order.is_gt(),
        GreaterEqual | GreaterEqualUnsigned => order.is_ge(),
        _ => order.is_ne(),
    }
}
