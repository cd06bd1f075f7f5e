//! Moves what does not change out of loops.

use rustc_hash::FxHashSet;

use crate::back::builder::{empty_block, instructions};
use crate::back::flow::{Graph, Liveness, Loop, Loops};
use crate::ir::*;

/// What the whole program does with each global.
pub struct GlobalUses {
    /// Its address is used for more than loading and storing, so any pointer may reach it.
    escapes: Vec<bool>,
    is_stored: Vec<bool>,
}

impl GlobalUses {
    pub fn new(module: &Module) -> GlobalUses {
        let mut escapes = vec![false; module.globals.len()];
        let mut is_stored = escapes.clone();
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
    for each in Loops::new(&graph, function.blocks.len()).all.iter().rev() {
        let memory = LoopMemory::new(function, each);
        let mut changing = each.definitions(function);
        let mut hoisted = Vec::new();
        for block in &each.blocks {
            let code = &mut function.blocks[block.index()].instructions;
            hoisted.extend(code.extract_if(.., |instruction| {
                let Some(result) = instruction.result else { return false };
                let mut moves = changing.get(&result) == Some(&1)
                    && !liveness.is_live_in(each.header, result)
                    && memory.is_repeatable(&instruction.op, globals);
                instruction.op.for_each_reg(|reg| moves &= !changing.contains_key(&reg));
                moves && changing.remove(&result).is_some()
            }));
        }
        function.blocks[graph.dominator(each.header).index()].instructions.extend(hoisted);
    }
}

/// Gives each loop one block through which it is entered. False if there is no loop.
fn add_preheaders(function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let loops = Loops::new(&graph, function.blocks.len());
    for &Loop { header, .. } in &loops.all {
        let location = function.blocks[header.index()].location;
        let preheader = function.add_block(empty_block(Terminator::Jump(header), location));
        let from_outside = |&&from: &&BlockId| !graph.dominates(header, from);
        for from in graph.predecessors(header).iter().filter(from_outside) {
            function.blocks[from.index()].terminator.for_each_successor_mut(|successor| {
                if *successor == header {
                    *successor = preheader;
                }
            });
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
    fn new(function: &Function, each: &Loop) -> LoopMemory {
        let mut memory = LoopMemory {
            stored: FxHashSet::default(),
            sees_other_stores: !each.is_counted(function),
        };
        for block in each.blocks.iter().map(|block| &function.blocks[block.index()]) {
            memory.sees_other_stores |= matches!(block.terminator, Terminator::Sync { .. });
            for instruction in &block.instructions {
                match &instruction.op {
                    Op::Store(_, address, _) => drop(memory.stored.insert(address.base)),
                    Op::Intrinsic(Intrinsic::Internal(Internal::Import(Import::Math)), _) => {}
                    Op::Call { .. } | Op::Intrinsic(..) => memory.sees_other_stores = true,
                    _ => {}
                }
            }
        }
        memory
    }

    /// Whether the operation cannot trap, and gives the same value each time round.
    fn is_repeatable(&self, op: &Op, globals: &GlobalUses) -> bool {
        match *op {
            Op::Binary(op, _, divisor) if op.is_division() => {
                divisor.integer().is_some_and(|divisor| divisor > 0)
            }
            Op::Copy(_) | Op::Unary(..) | Op::Binary(..) => true,
            Op::Load(_, Address { base: base @ Operand::Global(global), .. }) => {
                let may_change = self.sees_other_stores || self.stored.contains(&base);
                let changes = may_change && globals.is_stored[global.index()];
                !changes && !globals.escapes[global.index()]
            }
            _ => false,
        }
    }
}
