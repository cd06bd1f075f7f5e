//! Moves what does not change out of loops.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::back::builder::{empty_block, instructions};
use crate::back::flow::{Graph, Liveness, Loop, Loops, definitions, reachable};
use crate::back::tasks::TaskTree;
use crate::ir::*;

/// Each value that leaves a loop is live all through it. Far past any processor's registers that
/// gains nothing, and makes the work of later passes grow with the square of the loop's size.
const MOST_HOISTED: usize = 256;

/// What the whole program does with each global.
pub struct GlobalUses {
    /// It is volatile, or its address is used for more than loading and storing.
    escapes: Vec<bool>,
    is_stored: Vec<bool>,
}

impl GlobalUses {
    pub fn new(module: &Module) -> GlobalUses {
        let mut escapes: Vec<_> = module.globals.iter().map(|it| it.is_volatile).collect();
        let mut is_stored = vec![false; module.globals.len()];
        let mut escape = |operand: &Operand| {
            if let Operand::Global(global) = operand {
                escapes[global.index()] = true;
            }
        };
        module
            .globals
            .iter()
            .flat_map(|global| &global.relocations)
            .for_each(|it| escape(&it.target));
        for function in &module.functions {
            function.blocks.iter().for_each(|block| block.terminator.for_each_operand(&mut escape));
            for instruction in instructions(function) {
                match &instruction.op {
                    Op::Load(..) => {}
                    Op::Store(_, address, value) => {
                        escape(value);
                        if let Operand::Global(global) = address.base {
                            is_stored[global.index()] = true;
                        }
                    }
                    other => other.for_each_operand(&mut escape),
                }
            }
        }
        GlobalUses { escapes, is_stored }
    }
}

pub fn hoist_invariants(function: &mut Function, globals: &GlobalUses) {
    if !add_preheaders(function) {
        return;
    }
    let graph = Graph::new(function);
    let liveness = Liveness::new(function, &graph);
    // Inner loops first, so that what leaves one can go on to leave the next.
    for each in Loops::new(&graph).all.iter().rev() {
        let memory = LoopMemory::new(function, &each.blocks, each.is_counted(function));
        let changing = definitions(function, &each.blocks);
        let hoisted = take_invariants(function, &each.blocks, changing, &liveness, |op, ty| {
            memory.is_repeatable(op, ty, globals)
        });
        function.blocks[graph.dominator(each.header).index()].instructions.extend(hoisted);
    }
}

/// What no iteration of a `cilk_for` changes is computed once, before any is spawned.
pub fn hoist_from_parallel_loops(function: &mut Function, globals: &GlobalUses) {
    let graph = Graph::new(function);
    let liveness = Liveness::new(function, &graph);
    let tasks = TaskTree::new(function);
    for &start in graph.order.iter().rev() {
        let Terminator::ParallelFor { index, task, body, .. } =
            function.blocks[start.index()].terminator
        else {
            continue;
        };
        let mut blocks = reachable(function, &[body], |block| tasks.ends(function, block, task));
        blocks.sort_by_key(|&block| graph.rank(block));
        let memory = LoopMemory::new(function, &blocks, true);
        let mut changing = definitions(function, &blocks);
        changing.insert(index, 1);
        // The address of an iteration's own variable means nothing outside it.
        let is_repeatable = |op: &Op, ty| {
            let mut has_slot = false;
            op.for_each_operand(|operand| has_slot |= matches!(operand, Operand::Slot(_)));
            !has_slot && !matches!(op, Op::Copy(_)) && memory.is_repeatable(op, ty, globals)
        };
        let hoisted = take_invariants(function, &blocks, changing, &liveness, is_repeatable);
        function.blocks[start.index()].instructions.extend(hoisted);
    }
}

/// `blocks` are in reverse postorder, and `changing` counts their assignments to each register.
fn take_invariants(
    function: &mut Function,
    blocks: &[BlockId],
    mut changing: FxHashMap<Reg, u32>,
    liveness: &Liveness,
    is_repeatable: impl Fn(&Op, Type) -> bool,
) -> Vec<Instruction> {
    let mut taken = Vec::new();
    let mut room = MOST_HOISTED;
    for block in blocks {
        taken.extend(function.blocks[block.index()].instructions.extract_if(.., |instruction| {
            let Some(result) = instruction.result else { return false };
            let mut moves = room > 0
                && changing.get(&result) == Some(&1)
                && !liveness.is_live_in(blocks[0], result)
                && is_repeatable(&instruction.op, function.regs[result.index()]);
            instruction.op.for_each_reg(|reg| moves &= !changing.contains_key(&reg));
            room -= usize::from(moves);
            moves && changing.remove(&result).is_some()
        }));
    }
    taken
}

/// Gives each loop one block through which it is entered. False if there is no loop.
pub fn add_preheaders(function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let loops = Loops::new(&graph);
    for &Loop { header, .. } in &loops.all {
        let location = function.blocks[header.index()].location;
        let preheader = function.add_block(empty_block(Terminator::Jump(header), location));
        let from_outside = |&&from: &&BlockId| !graph.dominates(header, from);
        for from in graph.predecessors(header).iter().filter(from_outside) {
            function.blocks[from.index()].terminator.redirect(header, preheader);
        }
    }
    !loops.all.is_empty()
}

/// Which globals a loop leaves alone.
struct LoopMemory {
    stored: FxHashSet<Operand>,
    /// The loop calls, syncs, uses atomics, or may be waiting for another worker's store.
    sees_other_stores: bool,
}

impl LoopMemory {
    fn new(function: &Function, blocks: &[BlockId], is_counted: bool) -> LoopMemory {
        let mut memory =
            LoopMemory { stored: FxHashSet::default(), sees_other_stores: !is_counted };
        for block in blocks.iter().map(|block| &function.blocks[block.index()]) {
            memory.sees_other_stores |= matches!(block.terminator, Terminator::Sync { .. });
            for instruction in &block.instructions {
                match &instruction.op {
                    Op::Store(_, address, _) => drop(memory.stored.insert(address.base)),
                    Op::Intrinsic(Intrinsic::Internal(Internal::Import(Import::Math)), _) => {}
                    Op::Intrinsic(Intrinsic::Vector(_), _) => {}
                    Op::Call { .. } | Op::Intrinsic(..) => memory.sees_other_stores = true,
                    _ => {}
                }
            }
        }
        memory
    }

    /// Whether the operation cannot trap, and gives the same value each time round.
    fn is_repeatable(&self, op: &Op, result: Type, globals: &GlobalUses) -> bool {
        match *op {
            Op::Binary(op, _, divisor) if op.is_division() => {
                result.is_float() || divisor.integer().is_some_and(|divisor| divisor > 0)
            }
            _ if op.is_pure() => true,
            Op::Load(_, Address { base: base @ Operand::Global(global), .. }) => {
                let may_change = self.sees_other_stores || self.stored.contains(&base);
                let changes = may_change && globals.is_stored[global.index()];
                !changes && !globals.escapes[global.index()]
            }
            _ => false,
        }
    }
}
