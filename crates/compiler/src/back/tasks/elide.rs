//! The serial elision: spawns become calls, syncs vanish, and parallel loops become plain ones.

use super::tree::TaskTree;
use crate::back::builder::{Builder, block_ids};
use crate::ir::{BinaryOp, BlockId, Function, Operand, Terminator};

pub fn elide(function: &mut Function) {
    let tree = TaskTree::new(function);
    let mut latches = rustc_hash::FxHashMap::default();
    for block in block_ids(function) {
        if let Terminator::ParallelFor { index, count, task, body, next, .. } =
            function.blocks[block.index()].terminator
        {
            let mut builder = Builder::at_end(function, block);
            builder.assign(Operand::Reg(index), Operand::I64(0));
            latches.insert(task, count_up(&mut builder, Operand::Reg(index), count, body, next));
        }
    }
    for id in block_ids(function) {
        let terminator = &mut function.blocks[id.index()].terminator;
        let next = match *terminator {
            Terminator::Detach { child: next, .. } | Terminator::Sync { next, .. } => next,
            Terminator::Reattach(next) => {
                tree.task_of(id).and_then(|task| latches.get(&task)).copied().unwrap_or(next)
            }
            _ => continue,
        };
        *terminator = Terminator::Jump(next);
    }
    function.slots.iter_mut().for_each(|slot| slot.task = TaskTree::ROOT);
}

/// Ends the builder's block with a loop that runs `body` while `index < end`. Returns the block
/// that `body` must go to when it is done.
pub(super) fn count_up(
    builder: &mut Builder,
    index: Operand,
    end: Operand,
    body: BlockId,
    exit: BlockId,
) -> BlockId {
    let (header, latch) = (builder.new_block(), builder.new_block());
    builder.end(Terminator::Jump(header));

    builder.block = header;
    let condition = builder.binary(BinaryOp::Less, index, end);
    builder.end(Terminator::Branch { condition, then: body, otherwise: exit });

    builder.block = latch;
    let following = builder.with_constant(BinaryOp::Add, index, 1);
    builder.assign(index, following);
    builder.end(Terminator::Jump(header));
    latch
}
