//! Replaces registers by the constants or other registers that they are copies of.

use super::fold::fold;
use crate::back::builder::instructions;
use crate::back::flow::Graph;
use crate::ir::*;

/// What is known about one register.
#[derive(Clone, Copy, Default)]
struct Fact {
    /// Counts its assignments so far, so that a copy of it can tell when it is out of date.
    version: u32,
    copy: Option<Copied>,
    /// The block of its latest assignment.
    set_in: Option<BlockId>,
}

#[derive(Clone, Copy)]
struct Copied {
    value: Operand,
    version: u32,
    /// `None` if it holds everywhere.
    block: Option<BlockId>,
}

pub fn propagate(function: &mut Function) {
    let mut assignments = vec![0u32; function.regs.len()];
    for reg in instructions(function).filter_map(|it| it.result) {
        assignments[reg.index()] += 1;
    }
    let mut is_fixed = vec![false; function.regs.len()];
    for param in &function.params {
        is_fixed[param.index()] = assignments[param.index()] == 0;
        assignments[param.index()] += 1;
    }

    let mut facts = vec![Fact::default(); function.regs.len()];
    for id in Graph::new(function).order {
        let block = &mut function.blocks[id.index()];
        for instruction in &mut block.instructions {
            instruction.op.for_each_operand_mut(|operand| replace(operand, &facts, id));
            if let Some(simpler) = fold(&instruction.op) {
                instruction.op = simpler;
            }
            let Some(result) = instruction.result else { continue };
            let copy = match instruction.op {
                Op::Copy(value) => {
                    // A source that is set only here is never set without the copy being made.
                    let is_set_here = |reg: Reg| {
                        assignments[reg.index()] == 1 && facts[reg.index()].set_in == Some(id)
                    };
                    let never_changes =
                        value.reg().is_none_or(|reg| is_fixed[reg.index()] || is_set_here(reg));
                    // With one assignment, any other value would be an uninitialised one.
                    let everywhere = never_changes && assignments[result.index()] == 1;
                    let version = value.reg().map_or(0, |reg| facts[reg.index()].version);
                    Some(Copied { value, version, block: (!everywhere).then_some(id) })
                }
                _ => None,
            };
            facts[result.index()] =
                Fact { version: facts[result.index()].version + 1, copy, set_in: Some(id) };
        }
        block.terminator.for_each_operand_mut(|operand| replace(operand, &facts, id));
    }
}

fn replace(operand: &mut Operand, facts: &[Fact], block: BlockId) {
    let Some(copy) = operand.reg().and_then(|reg| facts[reg.index()].copy) else { return };
    let is_current =
        copy.value.reg().is_none_or(|source| facts[source.index()].version == copy.version);
    if is_current && copy.block.is_none_or(|only| only == block) {
        *operand = copy.value;
    }
}
