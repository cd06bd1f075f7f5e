//! Copies and fills small structs with plain loads and stores. A browser makes `memory.copy` a
//! call into its own C library.

use crate::back::builder::{Builder, integer, rewrite_instructions};
use crate::ir::*;

const LARGEST: i32 = 64;

pub fn expand(function: &mut Function) {
    rewrite_instructions(function, |builder, instruction| {
        let Op::Intrinsic(intrinsic, args) = &instruction.op else {
            return builder.keep(instruction);
        };
        match (intrinsic, &args[..]) {
            (Intrinsic::MemoryCopy, &[to, from, Operand::I32(size @ 0..=LARGEST)]) => {
                copy(builder, to, from, size as u32);
            }
            (Intrinsic::MemoryFill, &[to, Operand::I32(0), Operand::I32(size @ 0..=LARGEST)]) => {
                for (offset, scalar) in pieces(size as u32) {
                    builder.store(scalar, to, offset, integer(scalar.ty(), 0));
                }
            }
            _ => builder.keep(instruction),
        }
    });
}

/// Everything is read before anything is written, since the ranges may overlap.
fn copy(builder: &mut Builder, to: Operand, from: Operand, size: u32) {
    let values: Vec<_> =
        pieces(size).map(|(offset, scalar)| builder.load(scalar, from, offset)).collect();
    for ((offset, scalar), value) in pieces(size).zip(values) {
        builder.store(scalar, to, offset, value);
    }
}

fn pieces(size: u32) -> impl Iterator<Item = (u32, Scalar)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let widths = [Scalar::I64, Scalar::I32, Scalar::U16, Scalar::U8];
        let scalar = widths.into_iter().find(|scalar| offset + scalar.size() <= size)?;
        offset += scalar.size();
        Some((offset - scalar.size(), scalar))
    })
}
