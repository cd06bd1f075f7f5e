//! Lowers spawns and syncs to continuation stealing.
//!
//! Each scope has a *record* in its function's frame. A spawn saves the live registers and a resume
//! point there, pushes the record's address on the worker's private deque, calls the child, and
//! pops. A thief goes on in a *resume clone* of the function as far as the scope's sync, and leaves
//! in the record which sync that was and the registers that are live after it. The owner, whose pop
//! failed, waits for that, and goes on from there.
//!
//! Only the worker that holds a scope's continuation touches its record, and a scope is joined
//! before it is entered again, so one record in the frame serves every run of the scope.

mod deque;
mod heap_alloca;
mod record;
mod results;
mod resume;
mod spawn;
mod tail;

use std::ops::Range;

use super::builder::{add_function, instructions};
use super::flow::{CallGraph, Loop};
use super::polls::add_polls;
use super::support::{Support, library_function};
use super::tasks::{remove_idle_syncs, scopes, spawns};
use crate::abi::support::{ALLOCA_POP, ALLOCA_PUSH};
use crate::ir::{Function, FunctionId, Intrinsic, Module, Op};
use deque::Deque;

pub fn uses_reducers(module: &Module, main: FunctionId) -> bool {
    let reached = CallGraph::new(module, &[main]).bottom_up;
    let mut code = reached.iter().flat_map(|id| instructions(&module.functions[id.index()]));
    code.any(|instruction| matches!(instruction.op, Op::Intrinsic(Intrinsic::Views, _)))
}

pub fn lower(
    module: &mut Module,
    program: Range<usize>,
    support: &mut Support,
    uses_reducers: bool,
) {
    let deque = Deque::add_to(module, support);
    add_polls(module, program.clone(), needs_poll, |builder| deque.poll(builder));

    let [push, pop] = [ALLOCA_PUSH, ALLOCA_POP].map(|name| library_function(module, name));
    let mut resume_points = Vec::new();
    for index in program {
        let function = &mut module.functions[index];
        // Optimising may have shown that a spawn is never reached.
        remove_idle_syncs(function);
        heap_alloca::move_to_heap(function, push, pop);
        let scopes = scopes(function);
        if scopes.is_empty() {
            continue;
        }
        let records = record::add_records(function, scopes, &mut resume_points);
        let clones: Vec<_> = records
            .iter()
            .map(|base| spawn::resume_clone(function, &records, base, &deque, support))
            .collect();
        spawn::lower_owner(function, &records, &deque);

        for (record, clone) in records.iter().zip(clones) {
            let id = add_function(module, clone);
            support.borrowed_frames.insert(id, record.slot);
            record.spawns.iter().for_each(|spawn| resume_points[spawn.number as usize] = id);
        }
    }
    resume::add_exports(module, support, &resume_points, uses_reducers);
    tail::pass_as_parameter(module, &support.roots(), &deque);
}

/// Polling in a tight loop costs up to half its speed. So a loop that ends by itself goes without,
/// unless each turn is slow anyway, because it makes a call or has loops two deep inside it.
fn needs_poll(function: &Function, each: &Loop) -> bool {
    let mut code =
        each.blocks.iter().flat_map(|block| &function.blocks[block.index()].instructions);
    let is_slow =
        each.height >= 2 || code.any(|instruction| matches!(instruction.op, Op::Call { .. }));
    let polls_at_spawn = each.height == 0 && spawns(function, each.blocks.iter().copied());
    !polls_at_spawn && (is_slow || !each.is_counted(function))
}
