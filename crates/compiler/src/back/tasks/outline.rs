//! Moves the body of a `cilk_for`, or a spawned block, into a function of its own.

use rustc_hash::FxHashMap;

use super::tree::TaskTree;
use super::{Team, parallel_for};
use crate::abi::Flavour;
use crate::back::Options;
use crate::back::builder::{Builder, add_function, block_ids, empty_block, new_function};
use crate::back::flow::{Graph, Liveness, reachable};
use crate::back::optimise::remove_unreachable_blocks;
use crate::ir::*;
use crate::source::{Location, Span};

/// A task as a function. Its entry block is empty, and jumps to block 1.
pub(super) struct Outlined {
    pub function: Function,
    /// What the parent passes, one for each parameter.
    pub captures: Vec<Operand>,
    /// The blocks that return.
    pub exits: Vec<BlockId>,
}

pub(super) fn outline_tasks(
    module: &mut Module,
    index: usize,
    options: Options,
    team: Option<Team>,
) {
    let tree = TaskTree::new(&module.functions[index]);
    for block in block_ids(&module.functions[index]) {
        if tree.task_of(block) != Some(TaskTree::ROOT) {
            continue;
        }
        let new_id = FunctionId(module.functions.len() as u32);
        let parent = &mut module.functions[index];
        let location = parent.blocks[block.index()].location;
        let mut lanes = None;
        let function = match parent.blocks[block.index()].terminator {
            Terminator::Detach { scope, task, child, continuation }
                if !is_call(parent, task, child) =>
            {
                let outlined = extract(parent, &tree, task, child, location);
                let mut builder = Builder::at_end(parent, block);
                let child = builder.new_block();
                builder.end(Terminator::Detach { scope, task, child, continuation });
                builder.block = child;
                builder.call(new_id, &outlined.captures);
                builder.end(Terminator::Reattach(continuation));
                outlined.function
            }
            Terminator::ParallelFor { index, count, grain, task, body, next } => {
                let body = extract(parent, &tree, task, body, location);
                let grain = match options.flavour {
                    // Any two iterations may race, whatever the grain.
                    Flavour::Checked => Some(Operand::I64(1)),
                    _ => grain.or(options.grain.map(|grain| Operand::I64(grain as i64))),
                };
                let mut builder = Builder::at_end(parent, block);
                builder.end(Terminator::Jump(next));
                let range = parallel_for::Range { index, count, grain };
                let (function, call) = parallel_for::lower(&mut builder, body, range, new_id);
                match team {
                    Some(team) => {
                        lanes = Some(team.lower(&mut builder, &call, FunctionId(new_id.0 + 1)));
                    }
                    None => call.emit(&mut builder),
                }
                function
            }
            _ => continue,
        };
        add_function(module, function);
        module.functions.extend(lanes);
    }
    let parent = &mut module.functions[index];
    remove_unreachable_blocks(parent);
    parent.slots.iter_mut().for_each(|slot| slot.task = TaskTree::ROOT);
}

/// Whether the child is one call, with no storage of its own that a second run would share.
fn is_call(function: &Function, task: TaskId, child: BlockId) -> bool {
    let block = &function.blocks[child.index()];
    let mut has_storage = false;
    block.for_each_operand(|operand| {
        if let Operand::Slot(slot) = operand {
            let slot = &function.slots[slot.index()];
            has_storage |= slot.task == task && !slot.scratch;
        }
    });
    let ops = || block.instructions.iter().map(|instruction| &instruction.op);
    matches!(block.terminator, Terminator::Reattach(_))
        && !has_storage
        && ops().any(|op| matches!(op, Op::Call { .. }))
        && !ops().any(|op| matches!(op, Op::Intrinsic(Intrinsic::Alloca, _)))
}

fn extract(
    parent: &Function,
    tree: &TaskTree,
    task: TaskId,
    first: BlockId,
    location: Location,
) -> Outlined {
    let is_exit = |block: BlockId| tree.ends(parent, block, task);
    let members = reachable(parent, &[first], is_exit);
    let new_ids: FxHashMap<_, _> = members.iter().copied().zip((1..).map(BlockId)).collect();

    let (mut function, []) = new_function("block", [], None);
    function.span = Span { file: location.file, line: location.line, ..Span::default() };
    function.blocks[0] = empty_block(Terminator::Jump(BlockId(1)), location);
    let mut renaming = Renaming { parent, tree, task, operands: FxHashMap::default() };
    let mut exits = Vec::new();
    for &member in &members {
        let mut block = parent.blocks[member.index()].clone();
        if is_exit(member) {
            block.terminator = Terminator::Return(None);
            exits.push(new_ids[&member]);
        }
        block.terminator.for_each_successor_mut(|successor| *successor = new_ids[successor]);
        renaming.apply(&mut function, &mut block);
        function.add_block(block);
    }

    let graph = Graph::new(&function);
    function.params = Liveness::new(&function, &graph).live_in(BlockId(0)).to_vec();
    let originals: FxHashMap<_, _> =
        renaming.operands.iter().map(|(&old, &new)| (new, old)).collect();
    let captures = function.params.iter().map(|&param| originals[&Operand::Reg(param)]).collect();
    Outlined { function, captures, exits }
}

/// Gives the task's registers and slots their numbers in the new function. A slot that stays with
/// the parent becomes a register that points to it.
struct Renaming<'a> {
    parent: &'a Function,
    tree: &'a TaskTree,
    task: TaskId,
    operands: FxHashMap<Operand, Operand>,
}

impl Renaming<'_> {
    fn apply(&mut self, function: &mut Function, block: &mut Block) {
        block.rename_regs(|old| {
            let make = || Operand::Reg(function.new_reg(self.parent.regs[old.index()]));
            let new = self.operands.entry(Operand::Reg(old)).or_insert_with(make);
            new.reg().expect("a register becomes a register")
        });
        block.for_each_operand_mut(|operand| {
            let Operand::Slot(old) = *operand else { return };
            *operand = *self.operands.entry(*operand).or_insert_with(|| {
                let mut slot = self.parent.slots[old.index()].clone();
                if !self.tree.ancestors(slot.task).any(|task| task == self.task) {
                    return Operand::Reg(function.new_reg(Type::I32));
                }
                if slot.task == self.task {
                    slot.task = TaskTree::ROOT;
                }
                Operand::Slot(function.add_slot(slot))
            });
        });
    }
}
