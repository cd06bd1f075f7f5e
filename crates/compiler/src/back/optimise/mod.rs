//! The optimisations that a browser's compiler cannot do, or does too late.
//!
//! It allocates registers and removes repeated work well. It does not move work out of loops, knows
//! nothing of C's aliasing, and sees spawns only after their live registers have been chosen.

mod addresses;
mod base_cases;
mod blocks;
mod dead_code;
mod fold;
mod hoist;
mod inline;
mod propagate;
mod repeats;
mod small_copies;
mod splats;
mod unroll;
mod vectorise;
mod views;

pub use blocks::remove_unreachable_blocks;

use super::flow::CallGraph;
use super::frames::{remove_unused_slots, uses_slot};
use super::tasks::{TaskTree, promote_slots_up_to, remove_idle_syncs};
use crate::abi::Flavour;
use crate::ir::{Block, BlockId, Function, FunctionId, Module, Terminator, VECTOR_SIZE};

/// What Tapir's form allows: these passes see spawns and parallel loops as control flow.
pub fn optimise_tasks(module: &mut Module) {
    let globals = hoist::GlobalUses::new(module);
    for function in &mut module.functions {
        let starts_task = |block: &Block| {
            matches!(block.terminator, Terminator::Detach { .. } | Terminator::ParallelFor { .. })
        };
        if function.blocks.iter().any(starts_task) {
            remove_copies(function);
            hoist::hoist_from_parallel_loops(function, &globals);
            call_last_spawns(function);
            tidy(function);
        }
    }
}

pub fn optimise(module: &mut Module, flavour: Flavour) {
    let all: Vec<_> = (0..module.functions.len() as u32).map(FunctionId).collect();
    let calls = CallGraph::new(module, &all);
    let globals = hoist::GlobalUses::new(module);
    let mut base_cases = base_cases::BaseCases::default();
    // In the other timed flavours a reducer is its own view, and inlining removes the lookup.
    let views = views::Views::new(module, &calls).filter(|_| flavour == Flavour::Parallel);
    let lookup = views.as_ref().map(|views| views.lookup);
    for &id in &calls.bottom_up {
        inline::inline_calls(module, id, &calls, |callee| Some(callee) != lookup);
        let function = &mut module.functions[id.index()];
        propagate::propagate(function);
        small_copies::expand(function);
        tidy(function);
        // Instrumented code runs once for each edit, so there the time to compile matters more.
        if !flavour.has_events() {
            move_arrays_to_registers(function);
            base_cases.peel(id, function);
            if addresses::split_invariant_parts(function) {
                propagate::propagate(function);
            }
            repeats::remove_repeats(function);
            remove_copies(function);
            hoist::hoist_invariants(function, &globals);
            remove_copies(function);
            if let Some(views) = views.as_ref().filter(|views| views.are_used_in(function)) {
                views.keep_across_loops(function);
                remove_copies(function);
                hoist::hoist_invariants(function, &globals);
                remove_copies(function);
            }
            splats::fuse_with_loads(function);
            vectorise::vectorise(function);
        }
        remove_unused_slots(function);
    }

    let Some(views) = views else { return };
    for &id in &calls.bottom_up {
        if views.are_used_in(&module.functions[id.index()]) {
            inline::inline_calls(module, id, &calls, |callee| callee == views.lookup);
            remove_copies(&mut module.functions[id.index()]);
        }
    }
}

/// Unrolling makes indices constant, and inlining ends the escape of an address.
fn move_arrays_to_registers(function: &mut Function) {
    if unroll::unroll_known_loops(function) {
        remove_copies(function);
    }
    if function.blocks.iter().any(uses_slot) {
        addresses::find_constant_elements(function);
        dead_code::remove(function);
        promote_slots_up_to(function, (unroll::SMALL_VECTOR_ARRAY / VECTOR_SIZE) as usize);
        remove_copies(function);
    }
}

pub fn remove_copies(function: &mut Function) {
    propagate::propagate(function);
    tidy(function);
}

/// Removes what nothing needs, and joins the blocks that are left.
pub fn tidy(function: &mut Function) {
    blocks::simplify(function);
    dead_code::remove(function);
}

/// A spawn just before its sync leaves a thief nothing to take, so it becomes a call.
fn call_last_spawns(function: &mut Function) {
    let tasks = TaskTree::new(function);
    for index in 0..function.blocks.len() {
        let Terminator::Detach { scope, task, child, continuation } =
            function.blocks[index].terminator
        else {
            continue;
        };
        let next = &function.blocks[continuation.index()];
        let syncs =
            matches!(next.terminator, Terminator::Sync { scope: synced, .. } if synced == scope);
        let is_one_block =
            matches!(function.blocks[child.index()].terminator, Terminator::Reattach(_));
        if syncs && next.instructions.is_empty() && is_one_block {
            for slot in function.slots.iter_mut().filter(|slot| slot.task == task) {
                slot.task = tasks.task_of(BlockId(index as u32)).unwrap_or_default();
            }
            function.blocks[index].terminator = Terminator::Jump(child);
            function.blocks[child.index()].terminator = Terminator::Jump(continuation);
        }
    }
    remove_idle_syncs(function);
}
