//! Writes out short loops whose course is known, so that small arrays can live in registers.
//!
//! A loop is run here, on the constants that it starts with. If they decide every branch, what is
//! left to do at run time is one straight block, in which each index is a constant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fold::fold;
use crate::back::builder::empty_block;
use crate::back::flow::{Graph, Liveness, Loop, Loops};
use crate::ir::*;

/// Of any one loop of the nest, each time that it is entered.
const MOST_TURNS: u32 = 16;
/// In instructions, for one nest and for a whole function.
const LARGEST_NEST: usize = 800;
const MOST_ADDED: usize = 6000;
/// In bytes: an array of numbers, and one of vectors, that registers could hold.
const SMALL_ARRAY: u32 = 48;
pub const SMALL_VECTOR_ARRAY: u32 = 32 * VECTOR_SIZE;

struct Run<'a> {
    function: &'a mut Function,
    /// A constant, or a register that is set only once.
    values: FxHashMap<Reg, Operand>,
    code: Vec<Instruction>,
}

/// True if anything changed.
pub fn unroll_known_loops(function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let loops = Loops::new(&graph);
    let candidates: Vec<_> =
        loops.all.iter().filter(|each| is_worthwhile(function, each)).collect();
    if candidates.is_empty() {
        return false;
    }
    let liveness = Liveness::new(function, &graph);
    let mut replaced: FxHashSet<BlockId> = FxHashSet::default();
    let mut added = 0;
    for each in candidates {
        if added > MOST_ADDED || replaced.contains(&each.header) {
            continue;
        }
        let predecessors = graph.predecessors(each.header).iter();
        let mut entries = predecessors.filter(|&&from| !graph.dominates(each.header, from));
        let (Some(&entry), None) = (entries.next(), entries.next()) else { continue };
        let Some(block) = write_out(function, each, entry, &graph, &liveness) else { continue };
        added += block.instructions.len();
        function.blocks[each.header.index()] = block;
        replaced.extend(&each.blocks);
    }
    !replaced.is_empty()
}

/// A loop over plain arrays is left to the vectoriser.
fn is_worthwhile(function: &Function, each: &Loop) -> bool {
    let helps = |operand: Operand| match operand {
        Operand::Slot(slot) => {
            let Slot { size, align, scratch, .. } = function.slots[slot.index()];
            !scratch && size <= if align >= VECTOR_SIZE { SMALL_VECTOR_ARRAY } else { SMALL_ARRAY }
        }
        _ => function.type_of(operand) == Type::Vector,
    };
    let (mut is_helped, mut size) = (false, 0);
    for block in each.blocks.iter().map(|block| &function.blocks[block.index()]) {
        block.for_each_operand(|&operand| is_helped |= helps(operand));
        size += 1 + block.instructions.len();
        if size > LARGEST_NEST {
            return false;
        }
    }
    is_helped
}

/// The block that does all that the loop would.
fn write_out(
    function: &mut Function,
    each: &Loop,
    entry: BlockId,
    graph: &Graph,
    liveness: &Liveness,
) -> Option<Block> {
    let regs_before = function.regs.len();
    let values = constants_after(&function.blocks[entry.index()]);
    let mut run = Run { function, values, code: Vec::new() };
    let Some(exit) = run.until_exit(each, graph) else {
        function.regs.truncate(regs_before);
        return None;
    };
    let location = run.function.blocks[each.header.index()].location;
    let mut block = empty_block(Terminator::Jump(exit), location);
    let leave = |&reg: &Reg| {
        Some(Instruction { result: Some(reg), op: Op::Copy(*run.values.get(&reg)?), location })
    };
    block.instructions = run.code;
    block.instructions.extend(liveness.live_in(exit).iter().filter_map(leave));
    Some(block)
}

fn constants_after(block: &Block) -> FxHashMap<Reg, Operand> {
    let mut constants = FxHashMap::default();
    for instruction in &block.instructions {
        match (instruction.result, &instruction.op) {
            (Some(reg), &Op::Copy(value)) if value.integer().is_some() => {
                constants.insert(reg, value)
            }
            (Some(reg), _) => constants.remove(&reg),
            (None, _) => None,
        };
    }
    constants
}

impl Run<'_> {
    fn until_exit(&mut self, each: &Loop, graph: &Graph) -> Option<BlockId> {
        let mut turns: FxHashMap<BlockId, u32> = FxHashMap::default();
        let mut at = each.header;
        for _ in 0..LARGEST_NEST {
            let block = self.function.blocks[at.index()].clone();
            block.instructions.into_iter().for_each(|instruction| self.step(instruction));
            let next = match block.terminator {
                Terminator::Jump(next) => next,
                Terminator::Branch { condition, then, otherwise } => {
                    if self.value(condition).integer()? != 0 { then } else { otherwise }
                }
                _ => return None,
            };
            let turn = turns.entry(next).or_default();
            *turn = if graph.rank(next) <= graph.rank(at) { *turn + 1 } else { 0 };
            if *turn > MOST_TURNS || self.code.len() > LARGEST_NEST {
                return None;
            }
            if !each.blocks.contains(&next) {
                return Some(next);
            }
            at = next;
        }
        None
    }

    fn step(&mut self, mut instruction: Instruction) {
        instruction.op.for_each_operand_mut(|operand| *operand = self.value(*operand));
        instruction.op = fold(&instruction.op).unwrap_or(instruction.op);
        match (instruction.result, &instruction.op) {
            (Some(reg), &Op::Copy(value)) if value.reg().is_none() => {
                self.values.insert(reg, value);
            }
            (Some(reg), _) => {
                let fresh = self.function.new_reg(self.function.regs[reg.index()]);
                self.values.insert(reg, Operand::Reg(fresh));
                self.code.push(Instruction { result: Some(fresh), ..instruction });
            }
            (None, _) => self.code.push(instruction),
        }
    }

    fn value(&self, operand: Operand) -> Operand {
        operand.reg().and_then(|reg| self.values.get(&reg)).copied().unwrap_or(operand)
    }
}
