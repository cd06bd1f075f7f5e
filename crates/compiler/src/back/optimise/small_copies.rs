//! Copies and fills small structs with plain loads and stores. A browser makes `memory.copy` a
//! call into its own C library.

use super::unroll::SMALL_VECTOR_ARRAY;
use crate::back::builder::{Builder, rewrite_instructions};
use crate::ir::*;

const LARGEST: u32 = 64;

pub fn expand(function: &mut Function) {
    // A vector that is copied or cleared in smaller pieces could not live in a register.
    let has_vectors = function.regs.contains(&Type::Vector);
    let pieces_of = |size: i32| {
        let size = size as u32;
        if has_vectors && size.is_multiple_of(VECTOR_SIZE) && size <= SMALL_VECTOR_ARRAY {
            return Some(pieces(size, &[Scalar::Vector]));
        }
        (size <= LARGEST)
            .then(|| pieces(size, &[Scalar::I64, Scalar::I32, Scalar::U16, Scalar::U8]))
    };
    rewrite_instructions(function, |builder, instruction| {
        let Op::Intrinsic(intrinsic, args) = &instruction.op else {
            return builder.keep(instruction);
        };
        match (intrinsic, &args[..]) {
            (Intrinsic::MemoryCopy, &[to, from, Operand::I32(size)])
                if let Some(pieces) = pieces_of(size) =>
            {
                copy(builder, to, from, &pieces);
            }
            (Intrinsic::MemoryFill, &[to, Operand::I32(0), Operand::I32(size)])
                if let Some(pieces) = pieces_of(size) =>
            {
                for (offset, scalar) in pieces {
                    builder.store(scalar, to, offset, scalar.ty().zero());
                }
            }
            _ => builder.keep(instruction),
        }
    });
}

/// Everything is read before anything is written, since the ranges may overlap.
fn copy(builder: &mut Builder, to: Operand, from: Operand, pieces: &[(u32, Scalar)]) {
    let values: Vec<_> =
        pieces.iter().map(|&(offset, scalar)| builder.load(scalar, from, offset)).collect();
    for (&(offset, scalar), value) in pieces.iter().zip(values) {
        builder.store(scalar, to, offset, value);
    }
}

fn pieces(size: u32, widths: &[Scalar]) -> Vec<(u32, Scalar)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let scalar = *widths.iter().find(|scalar| offset + scalar.size() <= size)?;
        offset += scalar.size();
        Some((offset - scalar.size(), scalar))
    })
    .collect()
}
