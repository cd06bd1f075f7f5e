//! Removes instructions whose results nobody reads.

use crate::back::flow::{Graph, Liveness};
use crate::ir::*;

pub fn remove(function: &mut Function) {
    let graph = Graph::new(function);
    let liveness = Liveness::new(function, &graph);
    // Stamped with the block in which a register is live, so nothing is cleared between blocks.
    let mut live_in_block = vec![None; function.regs.len()];
    for &id in &graph.order {
        let live = Some(id);
        let block = &mut function.blocks[id.index()];
        block.terminator.for_each_successor(|&successor| {
            liveness.live_in(successor).iter().for_each(|reg| live_in_block[reg.index()] = live);
        });
        block.terminator.for_each_reg(|reg| live_in_block[reg.index()] = live);

        block.instructions.reverse();
        block.instructions.retain_mut(|instruction| {
            if instruction.result.is_some_and(|reg| instruction.op == Op::Copy(Operand::Reg(reg))) {
                return false;
            }
            instruction.result =
                instruction.result.filter(|reg| live_in_block[reg.index()].take() == live);
            let is_needed = instruction.result.is_some() || has_effect(&instruction.op);
            if is_needed {
                instruction.op.for_each_reg(|reg| live_in_block[reg.index()] = live);
            }
            is_needed
        });
        block.instructions.reverse();
    }
}

/// Loads are kept: a benchmark that reads memory and drops the values means to read it.
fn has_effect(op: &Op) -> bool {
    !op.is_pure()
        && !matches!(
            op,
            Op::Intrinsic(Intrinsic::StackSave | Intrinsic::Internal(Internal::Get(_)), _)
        )
}
