//! A function's blocks in order, with their predecessors and dominators.

use crate::ir::{BlockId, Function};

const UNREACHED: u32 = u32::MAX;

pub struct Graph {
    /// The reachable blocks in reverse postorder.
    pub order: Vec<BlockId>,
    rank: Vec<u32>,
    predecessors: Vec<Vec<BlockId>>,
    dominator: Vec<BlockId>,
}

/// The blocks reached from `roots`, each once, without going on past those that `stops_at` accepts.
pub fn reachable(
    function: &Function,
    roots: &[BlockId],
    stops_at: impl Fn(BlockId) -> bool,
) -> Vec<BlockId> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut found: Vec<BlockId> = roots.iter().copied().filter(|&root| seen.insert(root)).collect();
    let mut next = 0;
    while let Some(&block) = found.get(next) {
        next += 1;
        if stops_at(block) {
            continue;
        }
        function.blocks[block.index()].terminator.for_each_successor(|&successor| {
            if seen.insert(successor) {
                found.push(successor);
            }
        });
    }
    found
}

impl Graph {
    pub fn new(function: &Function) -> Graph {
        let order = reverse_postorder(function);
        let count = function.blocks.len();
        let mut rank = vec![UNREACHED; count];
        let mut predecessors = vec![Vec::new(); count];
        for (position, &block) in order.iter().enumerate() {
            rank[block.index()] = position as u32;
            let terminator = &function.blocks[block.index()].terminator;
            terminator.for_each_successor(|successor| predecessors[successor.index()].push(block));
        }
        let mut graph = Graph { order, rank, predecessors, dominator: Vec::new() };
        graph.find_dominators();
        graph
    }

    /// With those that cannot be reached.
    pub fn block_count(&self) -> usize {
        self.rank.len()
    }

    /// The block's position in [`Graph::order`].
    pub fn rank(&self, block: BlockId) -> u32 {
        self.rank[block.index()]
    }

    /// One for each edge, in order of rank.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    pub fn dominator(&self, block: BlockId) -> BlockId {
        self.dominator[block.index()]
    }

    pub fn dominates(&self, upper: BlockId, mut lower: BlockId) -> bool {
        while self.rank(lower) > self.rank(upper) {
            lower = self.dominator(lower);
        }
        lower == upper
    }

    /// The blocks that close a cycle which a `goto` or a thief can enter elsewhere.
    pub fn irreducible_heads(&self) -> impl Iterator<Item = BlockId> {
        self.order.iter().copied().filter(|&block| {
            let mut from = self.predecessors(block).iter();
            from.any(|&from| self.rank(from) >= self.rank(block) && !self.dominates(block, from))
        })
    }

    pub fn common_dominator(&self, mut first: BlockId, mut second: BlockId) -> BlockId {
        while first != second {
            if self.rank(first) > self.rank(second) {
                first = self.dominator(first);
            } else {
                second = self.dominator(second);
            }
        }
        first
    }

    /// Refines a guess until it holds, which takes two or three rounds in reverse postorder.
    fn find_dominators(&mut self) {
        let unknown = BlockId(UNREACHED);
        self.dominator = vec![unknown; self.rank.len()];
        self.dominator[0] = BlockId(0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for position in 1..self.order.len() {
                let block = self.order[position];
                // Last first: the arms of a long else-if chain then cost one step each.
                let known = self.predecessors(block).iter().rev().copied();
                let dominator = known
                    .filter(|&predecessor| self.dominator(predecessor) != unknown)
                    .reduce(|first, second| self.common_dominator(first, second))
                    .expect("one predecessor comes earlier in the order");
                changed |= self.dominator(block) != dominator;
                self.dominator[block.index()] = dominator;
            }
        }
    }
}

/// Successors are entered last to first, so that a branch's `then` side comes out first.
fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let successors = |block: BlockId| function.blocks[block.index()].terminator.successors();
    let mut seen = vec![false; function.blocks.len()];
    let mut order = Vec::with_capacity(function.blocks.len());
    let mut path = vec![(BlockId(0), successors(BlockId(0)))];
    seen[0] = true;
    while let Some((block, left)) = path.last_mut() {
        match left.pop() {
            Some(next) if !std::mem::replace(&mut seen[next.index()], true) => {
                path.push((next, successors(next)));
            }
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
