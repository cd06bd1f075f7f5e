//! Atomics as plain loads and stores, for the flavours that run on one thread. Not every engine
//! that runs those has the atomic instructions.

use super::builder::Builder;
use crate::ir::*;

pub fn is_atomic(intrinsic: Intrinsic) -> bool {
    use Intrinsic::{AtomicCompareExchange, AtomicLoad, AtomicUpdate};
    matches!(intrinsic, AtomicLoad(_) | AtomicUpdate(..) | AtomicCompareExchange(_))
}

pub fn without_atomics(
    builder: &mut Builder,
    atomic: Intrinsic,
    args: &[Operand],
    result: Option<Reg>,
) {
    let (Intrinsic::AtomicLoad(scalar)
    | Intrinsic::AtomicUpdate(_, scalar)
    | Intrinsic::AtomicCompareExchange(scalar)) = atomic
    else {
        unreachable!("{atomic:?} is not atomic");
    };
    let old = builder.load(scalar, args[0], 0);
    let new = match atomic {
        Intrinsic::AtomicUpdate(op, _) => Some(update(builder, op, old, args[1])),
        Intrinsic::AtomicCompareExchange(_) => {
            Some(replace_if_equal(builder, old, args[1], args[2]))
        }
        _ => None,
    };
    if let Some(new) = new {
        builder.store(scalar, args[0], 0, new);
    }
    builder.emit(result, Op::Copy(old));
}

fn update(builder: &mut Builder, op: AtomicOp, old: Operand, value: Operand) -> Operand {
    let op = match op {
        AtomicOp::Exchange => return value,
        AtomicOp::Add => BinaryOp::Add,
        AtomicOp::Sub => BinaryOp::Sub,
        AtomicOp::And => BinaryOp::And,
        AtomicOp::Or => BinaryOp::Or,
        AtomicOp::Xor => BinaryOp::Xor,
    };
    builder.binary(op, old, value)
}

/// `old + (old == expected) * (replacement - old)`, which needs no new block.
fn replace_if_equal(
    builder: &mut Builder,
    old: Operand,
    expected: Operand,
    replacement: Operand,
) -> Operand {
    let is_expected = builder.binary(BinaryOp::Equal, old, expected);
    let is_expected = builder.convert(is_expected, builder.function.type_of(old));
    let difference = builder.binary(BinaryOp::Sub, replacement, old);
    let change = builder.binary(BinaryOp::Mul, difference, is_expected);
    builder.binary(BinaryOp::Add, old, change)
}
