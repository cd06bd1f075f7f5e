//! Gives every cycle a single entry, as WebAssembly's `loop` needs.
//!
//! A `goto` can jump into the middle of a loop, and so does a thief that resumes there. All ways into
//! such a cycle are led through a new block, which picks the real target by a register.

use rustc_hash::FxHashSet;

use crate::back::builder::Builder;
use crate::back::flow::{Graph, reachable};
use crate::ir::{BlockId, Function, Operand, Terminator, Type};

/// Returns the graph of the result.
pub fn make_reducible(function: &mut Function) -> Graph {
    loop {
        let graph = Graph::new(function);
        let is_entered_from_the_side = |&&block: &&BlockId| {
            let mut from = graph.predecessors(block).iter();
            from.any(|&from| graph.rank(from) >= graph.rank(block) && !graph.dominates(block, from))
        };
        match graph.order.iter().find(is_entered_from_the_side) {
            Some(&first) => add_single_entry(function, &graph, first),
            None => return graph,
        }
    }
}

fn add_single_entry(function: &mut Function, graph: &Graph, first: BlockId) {
    let cycle = cycle_through(function, graph, first);
    let selector = Operand::Reg(function.new_reg(Type::I32));
    let mut builder = Builder::at_end(function, first);
    let entry = builder.new_block();
    let mut cases = Vec::new();

    for &target in graph.order.iter().filter(|block| cycle.contains(block)) {
        // Edges back to the first block go too. That opens the cycle, which ends the search.
        let is_led_round = |from: &&BlockId| target == first || !cycle.contains(from);
        let sources: Vec<_> = graph.predecessors(target).iter().filter(is_led_round).collect();
        if sources.is_empty() {
            continue;
        }
        let number = cases.len() as i32;
        cases.push((number.into(), target));
        // Each edge gets its own block, so that those from outside stay outside.
        for source in sources {
            let detour = builder.new_block();
            builder.block = detour;
            builder.assign(selector, Operand::I32(number));
            builder.end(Terminator::Jump(entry));
            builder.function.blocks[source.index()].terminator.for_each_successor_mut(
                |successor| {
                    if *successor == target {
                        *successor = detour;
                    }
                },
            );
        }
    }
    builder.block = entry;
    builder.end(Terminator::Switch { value: selector, cases, default: first });
}

/// The blocks on cycles through `first` that go no earlier than it.
fn cycle_through(function: &Function, graph: &Graph, first: BlockId) -> FxHashSet<BlockId> {
    let is_earlier = |block: BlockId| graph.rank(block) < graph.rank(first);
    let mut ahead: FxHashSet<_> = reachable(function, &[first], is_earlier).into_iter().collect();
    ahead.retain(|&block| !is_earlier(block));

    let mut cycle = FxHashSet::default();
    let mut pending = vec![first];
    while let Some(block) = pending.pop() {
        if ahead.contains(&block) && cycle.insert(block) {
            pending.extend(graph.predecessors(block));
        }
    }
    cycle
}
