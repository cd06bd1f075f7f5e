//! The exports through which the runtime hands a worker someone else's work.

use super::{deque, record};
use crate::abi::support::{VIEWS_MERGE, VIEWS_NEW};
use crate::back::builder::{Builder, new_function};
use crate::back::support::{Support, library_function};
use crate::ir::Type::I32;
use crate::ir::*;

/// `resume_points` has the clone for each spawn of the program.
pub fn add_exports(
    module: &mut Module,
    support: &mut Support,
    resume_points: &[FunctionId],
    uses_reducers: bool,
) {
    let views_function = |name| uses_reducers.then(|| library_function(module, name));
    let (new_views, merge_views) = (views_function(VIEWS_NEW), views_function(VIEWS_MERGE));
    support.export(module, resume_function(resume_points, new_views));
    support.export(module, merge_function(merge_views));
}

fn resume_function(resume_points: &[FunctionId], new_views: Option<FunctionId>) -> Function {
    let (mut function, [record, victim, stack]) = new_function("resume", [I32; 3], Some(I32));
    let mut builder = Builder::at_entry(&mut function);
    builder.set_stack_pointer(stack);
    deque::ask_for_more(&mut builder, victim);

    // A worker that helps while it waits goes back to its own segment afterwards.
    let own_state =
        [State::Views, State::Operations, State::Line].map(|state| (state, builder.get(state)));
    if let Some(new_views) = new_views {
        let views = builder.call_value(I32, new_views, &[]);
        builder.set(State::Views, views);
    }
    builder.set(State::Operations, Operand::I64(0));

    let value = record::load_number(&mut builder, record);
    let (dispatch, default, done) = (builder.block, builder.new_block(), builder.new_block());
    let mut cases = Vec::new();
    for (number, &clone) in (0..).zip(resume_points) {
        builder.block = builder.new_block();
        builder.call(clone, &[record]);
        builder.end(Terminator::Jump(done));
        cases.push((number, builder.block));
    }
    builder.block = dispatch;
    builder.end(Terminator::Switch { value, cases, default });

    builder.block = done;
    let views = builder.get(State::Views);
    for (state, value) in own_state {
        builder.set(state, value);
    }
    builder.end(Terminator::Return(Some(views)));
    function
}

fn merge_function(merge_views: Option<FunctionId>) -> Function {
    let (mut function, [views, stack]) = new_function("merge", [I32; 2], None);
    let mut builder = Builder::at_entry(&mut function);
    builder.set_stack_pointer(stack);
    if let Some(merge_views) = merge_views {
        // Merging happens only after steals, so it is no part of the program's work.
        let operations = builder.get(State::Operations);
        builder.call(merge_views, &[views]);
        builder.set(State::Operations, operations);
    }
    function
}
