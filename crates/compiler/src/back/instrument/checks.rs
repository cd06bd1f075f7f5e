//! Catches, with their line, the faults that WebAssembly would miss or report without one.

use crate::abi::{FaultKind, STATIC_START};
use crate::back::builder::{Builder, rewrite_instructions};
use crate::back::support::Support;
use crate::ir::*;

pub fn add_checks(function: &mut Function, support: &Support) {
    rewrite_instructions(function, |builder, instruction| {
        match &instruction.op {
            Op::Load(_, address) | Op::Store(_, address, _) => {
                check_pointer(builder, support, address.base)
            }
            Op::Binary(op, _, divisor) if op.is_division() => {
                check_divisor(builder, support, *divisor)
            }
            _ => {}
        }
        builder.keep(instruction);
    });
}

/// The same test keeps stray stores out of the event buffer.
fn check_pointer(builder: &mut Builder, support: &Support, pointer: Operand) {
    if !matches!(pointer, Operand::Slot(_) | Operand::Global(_)) {
        let is_low = builder.with_constant(BinaryOp::LessUnsigned, pointer, STATIC_START.into());
        support.fault_if(builder, is_low, FaultKind::NullPointer);
    }
}

fn check_divisor(builder: &mut Builder, support: &Support, divisor: Operand) {
    let is_integer = builder.function.type_of(divisor).is_integer();
    if is_integer && divisor.integer().is_none_or(|divisor| divisor == 0) {
        let is_zero = builder.with_constant(BinaryOp::Equal, divisor, 0);
        support.fault_if(builder, is_zero, FaultKind::DivisionByZero);
    }
}
