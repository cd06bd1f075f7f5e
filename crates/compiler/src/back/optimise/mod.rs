//! The optimisations that a browser's compiler cannot do, or does too late.
//!
//! It allocates registers and removes repeated work well. It does not move work out of loops, knows
//! nothing of C's aliasing, and sees spawns only after their live registers have been chosen.

mod addresses;
mod blocks;
mod dead_code;
mod fold;
mod hoist;
mod inline;
mod propagate;
mod small_copies;

pub use blocks::remove_unreachable_blocks;

use super::flow::CallGraph;
use super::frames::remove_unused_slots;
use crate::abi::Flavour;
use crate::ir::{Function, FunctionId, Module, Terminator};

pub fn optimise(module: &mut Module, flavour: Flavour) {
    let all: Vec<_> = (0..module.functions.len() as u32).map(FunctionId).collect();
    let calls = CallGraph::new(module, &all);
    let globals = hoist::GlobalUses::new(module);
    for &id in &calls.bottom_up {
        inline::inline_calls(module, id, &calls);
        let function = &mut module.functions[id.index()];
        propagate::propagate(function);
        small_copies::expand(function);
        tidy(function);
        // Instrumented code runs once for each edit, so there the time to compile matters more.
        if !flavour.has_events() {
            call_last_spawns(function);
            hoist::hoist_invariants(function, &globals);
            if addresses::split_invariant_parts(function) {
                hoist::hoist_invariants(function, &globals);
            }
            propagate::propagate(function);
            tidy(function);
        }
        remove_unused_slots(function);
    }
}

/// Removes what nothing needs, and joins the blocks that are left.
pub fn tidy(function: &mut Function) {
    blocks::simplify(function);
    dead_code::remove(function);
}

/// A spawn just before its sync leaves a thief nothing to take, so it becomes a call.
fn call_last_spawns(function: &mut Function) {
    for index in 0..function.blocks.len() {
        let Terminator::Detach { scope, child, continuation, .. } =
            function.blocks[index].terminator
        else {
            continue;
        };
        let next = &function.blocks[continuation.index()];
        let syncs =
            matches!(next.terminator, Terminator::Sync { scope: synced, .. } if synced == scope);
        if syncs && next.instructions.is_empty() {
            function.blocks[index].terminator = Terminator::Jump(child);
            function.blocks[child.index()].terminator = Terminator::Jump(continuation);
        }
    }
    super::tasks::remove_idle_syncs(function);
}
