//! Puts the bodies of small functions in place of their calls.

use crate::back::builder::{Builder, block_ids, instructions};
use crate::back::flow::CallGraph;
use crate::back::frames::moves_stack;
use crate::back::tasks::spawns;
use crate::ir::*;

/// In instructions and blocks together.
const LARGEST_CALLEE: usize = 60;
/// Registers are paid for in every frame of a recursion, until the browser has optimised it.
const MOST_REGISTERS: usize = 4000;

/// The callees have been optimised already. Only those that `is_wanted` accepts are considered.
pub fn inline_calls(
    module: &mut Module,
    caller: FunctionId,
    calls: &CallGraph,
    is_wanted: impl Fn(FunctionId) -> bool,
) {
    let (placeholder, []) = crate::back::builder::new_function("", [], None);
    let mut function = std::mem::replace(&mut module.functions[caller.index()], placeholder);
    for block in block_ids(&function) {
        // A child stays one block, with the call that it was spawned to make.
        if matches!(function.blocks[block.index()].terminator, Terminator::Reattach(_)) {
            continue;
        }
        let mut builder = Builder::at_end(&mut function, block);
        for instruction in builder.take_instructions() {
            match &instruction.op {
                Op::Call { callee: Operand::Function(id), args, .. }
                    if *id != caller
                        && is_wanted(*id)
                        && !calls.closes_cycle(*id)
                        && builder.function.regs.len() < MOST_REGISTERS
                        && is_inlinable(&module.functions[id.index()]) =>
                {
                    splice(&mut builder, &module.functions[id.index()], args, instruction.result);
                }
                _ => builder.keep(instruction),
            }
        }
    }
    module.functions[caller.index()] = function;
    super::blocks::simplify(&mut module.functions[caller.index()]);
}

fn is_inlinable(callee: &Function) -> bool {
    let size =
        callee.blocks.iter().map(|block| 1 + block.instructions.len()).take(LARGEST_CALLEE + 1);
    // Talking to the host is slow anyway.
    let is_unfit =
        |it: &Instruction| moves_stack(it) || it.op.is_internal(Internal::Import(Import::Call));
    // The export that calls `main` gets no polls, so a loop moved into it could not be stopped.
    callee.name != "main"
        && size.sum::<usize>() <= LARGEST_CALLEE
        && !callee.blocks.iter().any(crate::back::frames::uses_slot)
        && !spawns(callee, block_ids(callee))
        && !instructions(callee).any(is_unfit)
}

/// Leaves the builder in a new block that follows the call and ends as the old one did.
fn splice(builder: &mut Builder, callee: &Function, args: &[Operand], result: Option<Reg>) {
    let mut regs = rustc_hash::FxHashMap::default();
    let mut rename = |function: &mut Function, old: Reg| {
        *regs.entry(old).or_insert_with(|| function.new_reg(callee.regs[old.index()]))
    };
    for (&param, &argument) in callee.params.iter().zip(args) {
        let param = rename(builder.function, param);
        builder.emit(Some(param), Op::Copy(argument));
    }

    let after = builder.new_block();
    let first = builder.function.blocks.len() as u32;
    let ending =
        std::mem::replace(&mut builder.current().terminator, Terminator::Jump(BlockId(first)));
    for block in &callee.blocks {
        let mut block = block.clone();
        block.rename_regs(|old| rename(builder.function, old));
        block.terminator.for_each_successor_mut(|successor| successor.0 += first);
        if let Terminator::Return(value) = block.terminator {
            let copy =
                |value| Instruction { result, op: Op::Copy(value), location: block.location };
            block.instructions.extend(value.map(copy));
            block.terminator = Terminator::Jump(after);
        }
        builder.function.add_block(block);
    }
    builder.block = after;
    builder.end(ending);
}
