//! Keeps pedigrees, in programs that ask for them.
//!
//! A pedigree is a list of ranks, from a strand up to `main`. A task has one node, whose rank rises
//! at each spawn, sync and loop. Its child hangs from a copy of that node, since the original moves
//! on. The address of a task's node is in a register, so it crosses to a thief with the others. An
//! iteration hangs from its number, so the grain makes no difference.

use super::builder::{Builder, add_function, block_ids, new_function};
use super::tasks::TaskTree;
use crate::abi::support::PEDIGREE;
use crate::ir::*;
use crate::source::FileId;

/// The layout of `__cilkrts_pedigree`.
const RANK: u32 = 0;
const PARENT: u32 = 8;
const NODE_SIZE: u32 = 16;

pub fn keep_if_used(module: &mut Module) {
    let Some(current) = module.find_function(PEDIGREE) else { return };
    answer_running_strand(&mut module.functions[current.index()]);
    let advance = add_function(module, advance_function(current));
    for function in &mut module.functions {
        for block in block_ids(function) {
            keep_across(&mut Builder::at_end(function, block), advance);
        }
        follow_new_continuations(function);
    }
}

/// Points each `Reattach` at the block that now follows its task.
fn follow_new_continuations(function: &mut Function) {
    let tasks = TaskTree::new(function);
    for block in block_ids(function) {
        if let Terminator::Reattach(next) = &mut function.blocks[block.index()].terminator
            && let Some(start) = tasks.task_of(block).and_then(|task| tasks.start(task))
        {
            *next = start.next;
        }
    }
}

fn answer_running_strand(function: &mut Function) {
    let mut builder = Builder::at_entry(function);
    let original = builder.take_instructions();
    let node = builder.get(State::Pedigree);
    builder.when(node, |builder| builder.end(Terminator::Return(Some(node))));
    builder.current().instructions = original;
}

/// Raises the running strand's rank, and returns its node. As a part of libc, it makes no races.
fn advance_function(current: FunctionId) -> Function {
    let (mut function, []) = new_function("__spanlab_advance", [], Some(Type::I32));
    function.span.file = FileId::LIBRARY;
    let mut builder = Builder::at_entry(&mut function);
    let node = builder.call_value(Type::I32, current, &[]);
    let rank = builder.load(Scalar::I64, node, RANK);
    let following = builder.with_constant(BinaryOp::Add, rank, 1);
    builder.store(Scalar::I64, node, RANK, following);
    builder.end(Terminator::Return(Some(node)));
    function
}

fn keep_across(builder: &mut Builder, advance: FunctionId) {
    let mut terminator = builder.current().terminator.clone();
    let (child, next) = match &mut terminator {
        Terminator::Detach { task, child, continuation, .. } => {
            (Some((*task, *child, None)), continuation)
        }
        Terminator::ParallelFor { task, body, index, next, .. } => {
            (Some((*task, *body, Some(*index))), next)
        }
        Terminator::Sync { next, .. } => (None, next),
        _ => return,
    };
    let start = builder.block;
    let node = builder.call_value(Type::I32, advance, &[]);

    if let Some((task, first, index)) = child {
        let following = builder.load(Scalar::I64, node, RANK);
        let rank = builder.with_constant(BinaryOp::Sub, following, 1);
        let parent = builder.load(Scalar::Pointer, node, PARENT);
        let ranks: Vec<_> = [Some(rank), index.map(Operand::Reg), Some(Operand::I64(0))]
            .into_iter()
            .flatten()
            .collect();
        builder.block = first;
        builder.prepend(|builder| hang_nodes(builder, task, parent, &ranks));
    }

    builder.block = builder.new_block();
    builder.set(State::Pedigree, node);
    builder.end(Terminator::Jump(std::mem::replace(next, builder.block)));
    builder.block = start;
    builder.end(terminator);
}

/// Makes a node for each rank, each the parent of the next, and the last the running strand's.
fn hang_nodes(builder: &mut Builder, task: TaskId, mut parent: Operand, ranks: &[Operand]) {
    for &rank in ranks {
        let location = builder.location;
        let slot = Slot { location, task, scratch: true, ..Slot::unnamed(NODE_SIZE, 8) };
        let node = Operand::Slot(builder.function.add_slot(slot));
        builder.store(Scalar::I64, node, RANK, rank);
        builder.store(Scalar::Pointer, node, PARENT, parent);
        parent = node;
    }
    builder.set(State::Pedigree, parent);
}
