//! Where a program that runs for long gets to hear from outside.

use std::ops::Range;

use super::builder::{Builder, block_ids};
use super::flow::{CallGraph, Graph, Loop, Loops};
use super::tasks::spawns;
use crate::ir::{BlockId, Function, FunctionId, Module};

/// Emits `poll` at the head of each loop that `wants_poll` accepts, in each cycle that is no loop,
/// and on entry to recursive functions. Those that spawn poll there anyway.
pub fn add_polls(
    module: &mut Module,
    program: Range<usize>,
    wants_poll: impl Fn(&Function, &Loop) -> bool,
    poll: impl Fn(&mut Builder),
) {
    let ids: Vec<_> = program.map(|index| FunctionId(index as u32)).collect();
    let calls = CallGraph::new(module, &ids);
    for id in ids {
        let function = &mut module.functions[id.index()];
        let graph = Graph::new(function);
        let loops = Loops::new(&graph);
        let polled = loops.all.iter().filter(|each| wants_poll(function, each));
        let mut places: Vec<_> =
            polled.map(|each| each.header).chain(graph.irreducible_heads()).collect();
        let may_recurse = calls.closes_cycle(id) || calls.pointed_to.contains(&id);
        if may_recurse && !spawns(function, block_ids(function)) {
            places.push(BlockId(0));
        }
        for place in places {
            Builder::at_end(function, place).prepend(&poll);
        }
    }
}
