//! Natural loops, and how they nest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Graph;
use crate::ir::{BinaryOp, BlockId, Function, Op, Operand, Reg, Terminator};

pub struct Loops {
    /// Each comes before the loops inside it.
    pub all: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<BlockId>,
    pub parent: Option<usize>,
    /// How deep the loops inside it nest; 0 for an innermost one.
    pub height: u32,
}

impl Loops {
    pub fn new(graph: &Graph) -> Loops {
        let mut loops = Loops { all: Vec::new(), innermost: vec![None; graph.block_count()] };
        for &header in &graph.order {
            let closes_loop = |&from: &BlockId| {
                graph.rank(from) >= graph.rank(header) && graph.dominates(header, from)
            };
            let latches: Vec<_> =
                graph.predecessors(header).iter().copied().filter(closes_loop).collect();
            if !latches.is_empty() {
                loops.add(graph, header, latches);
            }
        }
        for index in (0..loops.all.len()).rev() {
            if let Loop { parent: Some(parent), height, .. } = loops.all[index] {
                loops.all[parent].height = loops.all[parent].height.max(height + 1);
            }
        }
        loops
    }

    pub fn innermost(&self, block: BlockId) -> Option<usize> {
        self.innermost[block.index()]
    }

    /// The loops around a block, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = &Loop> {
        std::iter::successors(self.innermost(block), |&index| self.all[index].parent)
            .map(|index| &self.all[index])
    }

    fn add(&mut self, graph: &Graph, header: BlockId, mut pending: Vec<BlockId>) {
        let index = Some(self.all.len());
        let parent = std::mem::replace(&mut self.innermost[header.index()], index);
        let mut blocks = vec![header];
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut self.innermost[block.index()], index) != index {
                blocks.push(block);
                pending.extend(graph.predecessors(block));
            }
        }
        blocks.sort_by_key(|&block| graph.rank(block));
        self.all.push(Loop { header, blocks, parent, height: 0 });
    }
}

impl Loop {
    /// Whether a way out depends on a counter, or on memory that a counter walks over. Such a loop
    /// ends, or runs off the end of memory, without being asked to.
    pub fn is_counted(&self, function: &Function) -> bool {
        let blocks = || self.blocks.iter().map(|block| &function.blocks[block.index()]);
        let definitions = definitions(function, &self.blocks);
        let is_invariant =
            |step: Operand| step.reg().is_none_or(|reg| !definitions.contains_key(&reg));

        let mut moving = FxHashSet::default();
        let mut steps = FxHashMap::default();
        for instruction in blocks().flat_map(|block| &block.instructions) {
            let Some(result) = instruction.result else { continue };
            let source = match instruction.op {
                Op::Binary(BinaryOp::Add | BinaryOp::Sub, Operand::Reg(from), step)
                    if is_invariant(step) =>
                {
                    steps.insert(result, from);
                    Some(from)
                }
                Op::Copy(Operand::Reg(from)) => steps.get(&from).copied(),
                _ => None,
            };
            if source == Some(result) {
                moving.insert(result);
            }
        }
        for instruction in blocks().flat_map(|block| &block.instructions) {
            let mut depends = false;
            instruction.op.for_each_reg(|reg| depends |= moving.contains(&reg));
            moving.extend(instruction.result.filter(|_| depends));
        }

        let inside: FxHashSet<_> = self.blocks.iter().collect();
        blocks().any(|block| match &block.terminator {
            Terminator::Branch { condition: Operand::Reg(condition), then, otherwise } => {
                moving.contains(condition) && !(inside.contains(then) && inside.contains(otherwise))
            }
            _ => false,
        })
    }
}

/// How often each register is set in those blocks.
pub fn definitions(function: &Function, blocks: &[BlockId]) -> FxHashMap<Reg, u32> {
    let mut counts = FxHashMap::default();
    for block in blocks.iter().map(|block| &function.blocks[block.index()]) {
        let index = match block.terminator {
            Terminator::ParallelFor { index, .. } => Some(index),
            _ => None,
        };
        for reg in block.instructions.iter().filter_map(|it| it.result).chain(index) {
            *counts.entry(reg).or_default() += 1;
        }
    }
    counts
}
