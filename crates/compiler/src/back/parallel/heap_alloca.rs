//! Puts `alloca` and VLAs on the heap in functions where a thief could run them.
//!
//! A thief's stack is reused as soon as it reaches the sync or is robbed, while the storage must
//! last as long as the frame. So the function keeps a chain of heap blocks in place of a stack
//! pointer, and that chain crosses between workers like any other register.

use crate::back::builder::{Builder, block_ids, call_op, rewrite_instructions};
use crate::back::frames::moves_stack;
use crate::back::tasks::{HALVES, scopes};
use crate::ir::*;

/// The link to the previous block, padded to keep the data aligned.
const HEADER_SIZE: i32 = 16;

pub fn move_to_heap(function: &mut Function, push: FunctionId, pop: FunctionId) {
    // The iterations of a loop come after its last spawn, and free what they allocate.
    let scopes = scopes(function).into_iter().filter(|scope| scope.id != HALVES);
    let mut stealable = scopes.flat_map(|scope| scope.extent);
    if !stealable.any(|block| function.blocks[block.index()].instructions.iter().any(moves_stack)) {
        return;
    }

    let chain = Operand::Reg(function.new_reg(Type::I32));
    rewrite_instructions(function, |builder, instruction| match &instruction.op {
        Op::Intrinsic(Intrinsic::Alloca, args) => {
            builder.emit(chain.reg(), call_op(push, &[chain, args[0]], Some(Type::I32)));
            builder.emit(
                instruction.result,
                Op::Binary(BinaryOp::Add, chain, Operand::I32(HEADER_SIZE)),
            );
        }
        Op::Intrinsic(Intrinsic::StackSave, _) => builder.emit(instruction.result, Op::Copy(chain)),
        Op::Intrinsic(Intrinsic::StackRestore, args) => {
            builder.call(pop, &[chain, args[0]]);
            builder.assign(chain, args[0]);
        }
        _ => builder.keep(instruction),
    });
    let empty = Operand::I32(0);
    Builder::at_entry(function).prepend(|builder| builder.assign(chain, empty));
    for block in block_ids(function) {
        if let Terminator::Return(_) = function.blocks[block.index()].terminator {
            Builder::at_end(function, block).call(pop, &[chain, empty]);
        }
    }
}
