//! Looks a reducer's view up once for a whole loop.
//!
//! A view cannot change within a strand. So a loop that stays in one keeps each view in a register,
//! which is null until the first use. A view is therefore made just when it would have been, and a
//! loop that never reaches its reducer makes none.

mod found;
#[cfg(test)]
mod tests;

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::hoist::add_preheaders;
use crate::abi::support::VIEW;
use crate::back::builder::{Builder, block_ids, instructions, rewrite_instructions, word};
use crate::back::flow::{CallGraph, Graph, Loop, Loops, definitions};
use crate::ir::*;

/// Each is live all through its loop.
const MOST_KEPT: usize = 64;
/// libc's functions that begin and end the life of a reducer.
const LIFETIME_PREFIX: &str = "__spanlab_reducer";

pub struct Views {
    /// libc's function. It must not be inlined before [`Views::keep_across_loops`] has seen it.
    pub lookup: FunctionId,
    /// For each function, whether a call of it may end the strand or a reducer's life.
    may_change: Vec<bool>,
}

/// The registers that keep views, each with the size of its view.
type Kept = FxHashMap<Reg, u32>;

impl Views {
    /// `None` if the program has no reducers.
    pub fn new(module: &Module, calls: &CallGraph) -> Option<Views> {
        let lookup = module.find_function(VIEW)?;
        let may_change = calls.spread(module, |_, function| {
            function.name.starts_with(LIFETIME_PREFIX)
                || function.blocks.iter().any(ends_strand)
                || instructions(function).any(|it| it.op.is_internal(Internal::Set(State::Views)))
        });
        Some(Views { lookup, may_change })
    }

    pub fn are_used_in(&self, function: &Function) -> bool {
        instructions(function).any(|it| self.key_and_size(it).is_some())
    }

    pub fn keep_across_loops(&self, function: &mut Function) {
        if !add_preheaders(function) {
            return;
        }
        let graph = Graph::new(function);
        let loops = Loops::new(&graph);
        let kept = self.give_registers(function, &graph, &loops);
        for each in loops.all.iter().filter(|each| each.height == 0) {
            found::add_loop_without_lookups(function, each, &kept);
        }
        rewrite_instructions(function, |builder, instruction| {
            let Some(view) = view_found_by(&instruction, &kept) else {
                return builder.keep(instruction);
            };
            let is_missing = builder.with_constant(BinaryOp::Equal, Operand::Reg(view), 0);
            builder.when(is_missing, |builder| builder.keep(instruction));
        });
    }

    /// Makes each lookup set a register that is cleared before the outermost loop that allows it.
    fn give_registers(&self, function: &mut Function, graph: &Graph, loops: &Loops) -> Kept {
        let changing_if_steady = |each: &Loop| {
            self.is_steady(function, each).then(|| definitions(function, &each.blocks))
        };
        let changing: Vec<_> = loops.all.iter().map(changing_if_steady).collect();
        let outermost = |block: BlockId, key: Operand| {
            let has_one_view = |&index: &usize| {
                let changing = changing[index].as_ref();
                changing.is_some_and(|it| key.reg().is_none_or(|reg| !it.contains_key(&reg)))
            };
            let around = successors(loops.innermost(block), |&index| loops.all[index].parent);
            around.take_while(has_one_view).last()
        };

        let mut registers = FxHashMap::default();
        let mut kept = Kept::default();
        for block in block_ids(function) {
            let mut builder = Builder::at_end(function, block);
            for instruction in builder.take_instructions() {
                if let Some((key, size)) = self.key_and_size(&instruction)
                    && let Some(index) = outermost(block, key)
                    && kept.len() < MOST_KEPT
                {
                    let view = *registers.entry((index, key)).or_insert_with(|| {
                        let preheader = graph.dominator(loops.all[index].header);
                        Builder::at_end(builder.function, preheader)
                            .value(Type::I32, Op::Copy(word(0)))
                    });
                    kept.extend(view.reg().map(|reg| (reg, size)));
                    let (result, location) = (instruction.result, instruction.location);
                    builder.keep(Instruction { result: view.reg(), ..instruction });
                    if result.is_some() {
                        builder.keep(Instruction { result, op: Op::Copy(view), location });
                    }
                } else {
                    builder.keep(instruction);
                }
            }
        }
        kept
    }

    /// Whether the loop stays in one strand, and no reducer's life begins or ends in it.
    fn is_steady(&self, function: &Function, each: &Loop) -> bool {
        let may_change = |instruction: &Instruction| match instruction.op {
            Op::Call { callee: Operand::Function(id), .. } => {
                id != self.lookup && self.may_change[id.index()]
            }
            Op::Call { .. } => true,
            // What inlining has left of libc's other functions.
            _ => [Internal::Get(State::Views), Internal::Set(State::Views)]
                .into_iter()
                .any(|internal| instruction.op.is_internal(internal)),
        };
        let mut blocks = each.blocks.iter().map(|block| &function.blocks[block.index()]);
        !blocks.any(|block| ends_strand(block) || block.instructions.iter().any(may_change))
    }

    fn key_and_size(&self, instruction: &Instruction) -> Option<(Operand, u32)> {
        match &instruction.op {
            Op::Call { callee, args, .. } if *callee == Operand::Function(self.lookup) => {
                Some((*args.first()?, args.get(1)?.integer()? as u32))
            }
            _ => None,
        }
    }
}

/// The register that the instruction sets, if it is the lookup of a view that is kept.
fn view_found_by(instruction: &Instruction, kept: &Kept) -> Option<Reg> {
    let is_call = matches!(instruction.op, Op::Call { .. });
    instruction.result.filter(|reg| is_call && kept.contains_key(reg))
}

fn ends_strand(block: &Block) -> bool {
    use Terminator::{Detach, ParallelFor, Sync};
    matches!(block.terminator, Detach { .. } | ParallelFor { .. } | Sync { .. })
}
