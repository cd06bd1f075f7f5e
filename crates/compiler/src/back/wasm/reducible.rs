//! Gives every cycle a single entry, as WebAssembly's `loop` needs.
//!
//! A `goto` can jump into the middle of a loop, and so does a thief that resumes there. All ways into
//! such a cycle are led through a new block, which picks the real target by a register.

use rustc_hash::FxHashSet;

use crate::back::builder::Builder;
use crate::back::flow::{Graph, reachable};
use crate::ir::{BlockId, Function, Operand, Terminator, Type};

/// Mending one cycle costs a pass over the function, so a tangle of more is mended all at once.
const MOST_CYCLES: usize = 64;

/// Returns the graph of the result.
pub fn make_reducible(function: &mut Function) -> Graph {
    for _ in 0..MOST_CYCLES {
        let graph = Graph::new(function);
        let Some(first) = graph.irreducible_heads().next() else { return graph };
        let cycle = cycle_through(function, &graph, first);
        // Edges back to the first block go too. That opens the cycle, which ends the search.
        add_single_entry(function, &graph, |from, to| {
            cycle.contains(&to) && (to == first || !cycle.contains(&from))
        });
    }
    let graph = Graph::new(function);
    add_single_entry(function, &graph, |from, to| {
        from == BlockId(0) || graph.rank(from) >= graph.rank(to)
    });
    Graph::new(function)
}

/// Leads each edge that `is_led_round` accepts through one new block.
fn add_single_entry(
    function: &mut Function,
    graph: &Graph,
    is_led_round: impl Fn(BlockId, BlockId) -> bool,
) {
    let selector = Operand::Reg(function.new_reg(Type::I32));
    let mut builder = Builder::at_end(function, BlockId(0));
    let entry = builder.new_block();
    let mut cases = Vec::new();

    for &target in &graph.order {
        let sources = graph.predecessors(target).iter();
        let sources: Vec<_> = sources.filter(|&&from| is_led_round(from, target)).collect();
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
            builder.function.blocks[source.index()].terminator.redirect(target, detour);
        }
    }
    builder.block = entry;
    let default = cases[0].1;
    builder.end(Terminator::Switch { value: selector, cases, default });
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
