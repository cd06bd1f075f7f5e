//! Evaluates integer operations on constants, and drops those that change nothing.

use crate::ir::BinaryOp::*;
use crate::ir::{BinaryOp, Op, Operand, Type, UnaryOp};

pub fn fold(op: &Op) -> Option<Op> {
    match *op {
        Op::Unary(op, value) => unary(op, value).map(Op::Copy),
        Op::Binary(op, left, right) => match (left.integer(), right.integer()) {
            (Some(_), Some(_)) => binary(op, left, right).map(Op::Copy),
            (None, Some(constant)) => with_constant(op, left, constant).map(Op::Copy),
            // A constant goes on the right, where the other passes look for it.
            (Some(_), None) if matches!(op, Add | Mul | And | Or | Xor) => {
                let swapped = Op::Binary(op, right, left);
                fold(&swapped).or(Some(swapped))
            }
            _ => None,
        },
        _ => None,
    }
}

fn unary(op: UnaryOp, value: Operand) -> Option<Operand> {
    Some(match (op, value) {
        (UnaryOp::Extend8, Operand::I32(value)) => Operand::I32((value as i8).into()),
        (UnaryOp::Extend16, Operand::I32(value)) => Operand::I32((value as i16).into()),
        (UnaryOp::Convert { to: Type::I32, .. }, Operand::I64(value)) => Operand::I32(value as i32),
        (UnaryOp::Convert { to: Type::I64, signed }, Operand::I32(value)) => {
            Operand::I64(if signed { value.into() } else { (value as u32).into() })
        }
        _ => return None,
    })
}

fn with_constant(op: BinaryOp, left: Operand, constant: i64) -> Option<Operand> {
    let changes_nothing = match op {
        Add | Sub | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned => constant == 0,
        Mul | Div | DivUnsigned => constant == 1,
        _ => false,
    };
    changes_nothing.then_some(left)
}

/// `None` where the operation would trap, which it must still do when it is reached.
fn binary(op: BinaryOp, left: Operand, right: Operand) -> Option<Operand> {
    let is_wide = matches!(left, Operand::I64(_));
    let (left, right) = (left.integer()?, right.integer()?);
    let unsigned = |value: i64| if is_wide { value as u64 } else { (value as u32).into() };
    let shift = right as u32 % if is_wide { 64 } else { 32 };
    let value = match op {
        Add => left.wrapping_add(right),
        Sub => left.wrapping_sub(right),
        Mul => left.wrapping_mul(right),
        Div if right == -1 => return None,
        Div => left.checked_div(right)?,
        Rem => left.checked_rem(right)?,
        DivUnsigned => unsigned(left).checked_div(unsigned(right))? as i64,
        RemUnsigned => unsigned(left).checked_rem(unsigned(right))? as i64,
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        ShiftLeft => left << shift,
        ShiftRight => left >> shift,
        ShiftRightUnsigned => (unsigned(left) >> shift) as i64,
        Equal => (left == right).into(),
        NotEqual => (left != right).into(),
        Less => (left < right).into(),
        LessEqual => (left <= right).into(),
        Greater => (left > right).into(),
        GreaterEqual => (left >= right).into(),
        LessUnsigned => (unsigned(left) < unsigned(right)).into(),
        LessEqualUnsigned => (unsigned(left) <= unsigned(right)).into(),
        GreaterUnsigned => (unsigned(left) > unsigned(right)).into(),
        GreaterEqualUnsigned => (unsigned(left) >= unsigned(right)).into(),
    };
    Some(if is_wide && !op.is_comparison() {
        Operand::I64(value)
    } else {
        Operand::I32(value as i32)
    })
}
