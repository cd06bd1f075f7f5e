//! Turns a reducible graph into a sequence of blocks inside nested `block` and `loop` scopes.
//!
//! Blocks go in an order where every edge but a loop's back edge points forward, and each loop is
//! unbroken. A forward edge then needs a `block` that ends at its target, and such a scope can
//! always be opened earlier until it nests.

use crate::back::flow::{Graph, Loops};
use crate::ir::{BlockId, Function, Terminator};

pub struct Structure {
    pub order: Vec<BlockId>,
    position: Vec<usize>,
    /// For each position, the scopes that open there, outermost last.
    pub opens: Vec<Vec<Scope>>,
}

/// Covers the positions `start..end`.
#[derive(Clone, Copy)]
pub struct Scope {
    pub is_loop: bool,
    pub start: usize,
    pub end: usize,
}

impl Structure {
    pub fn new(function: &Function, graph: &Graph) -> Structure {
        let loops = Loops::new(graph);
        let order = loops_unbroken(graph, &loops);
        let mut position = vec![usize::MAX; function.blocks.len()];
        for (at, block) in order.iter().enumerate() {
            position[block.index()] = at;
        }
        let mut structure = Structure { opens: vec![Vec::new(); order.len()], order, position };

        let mut scopes = structure.forward_scopes(function, graph);
        scopes.extend(loops.all.iter().map(|each| {
            let start = structure.position(each.header);
            Scope { is_loop: true, start, end: start + each.blocks.len() }
        }));
        // Of those that end together, loops go inside blocks, and later loops inside earlier ones.
        scopes.sort_by_key(|scope| (scope.end, !scope.is_loop, usize::MAX - scope.start));

        let mut outermost: Vec<Scope> = Vec::new();
        for mut scope in scopes {
            while let Some(inner) = outermost.pop_if(|inner| inner.end > scope.start) {
                scope.start = scope.start.min(inner.start);
            }
            outermost.push(scope);
            structure.opens[scope.start].push(scope);
        }
        structure
    }

    pub fn position(&self, block: BlockId) -> usize {
        self.position[block.index()]
    }

    fn forward_scopes(&self, function: &Function, graph: &Graph) -> Vec<Scope> {
        let scope_for = |(end, &target): (usize, &BlockId)| {
            let needs_label = |&start: &usize| {
                let source = &function.blocks[self.order[start].index()];
                let can_fall_through = !matches!(source.terminator, Terminator::Switch { .. });
                start < end && !(start + 1 == end && can_fall_through)
            };
            let sources = graph.predecessors(target).iter().map(|&source| self.position(source));
            sources.filter(needs_label).min().map(|start| Scope { is_loop: false, start, end })
        };
        self.order.iter().enumerate().filter_map(scope_for).collect()
    }
}

/// Reverse postorder, with the blocks of each loop drawn up to its header.
fn loops_unbroken(graph: &Graph, loops: &Loops) -> Vec<BlockId> {
    let mut order = graph.order.clone();
    if !loops.all.is_empty() {
        order.sort_by_cached_key(|&block| {
            let mut path = vec![graph.rank(block)];
            path.extend(loops.around(block).map(|each| graph.rank(each.header)));
            path.reverse();
            path
        });
    }
    order
}
