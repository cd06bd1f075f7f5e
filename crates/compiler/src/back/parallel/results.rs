//! Lets a frame's owner keep the results of its spawns in registers.
//!
//! A thief knows a result only by its place in the frame. So the owner writes it there when a thief
//! may be involved: after a child whose continuation was published, and at a later spawn. After a
//! join it reads them all back.

use rustc_hash::FxHashMap;

use crate::back::builder::{Builder, block_ids, instructions, rewrite_instructions};
use crate::back::flow::{Graph, Liveness};
use crate::ir::*;

/// Each is read back after every join.
const MOST_RESULTS: usize = 16;

#[derive(Default)]
pub struct Results {
    all: Vec<Held>,
    /// By the block that ends in a spawn: those to write before it, and those that its child sets.
    at_spawn: FxHashMap<BlockId, (Vec<Held>, Vec<Held>)>,
}

#[derive(Clone, Copy)]
struct Held {
    slot: Operand,
    scalar: Scalar,
    reg: Reg,
}

impl Results {
    pub fn move_to_registers(function: &mut Function) -> Results {
        let mut all = Vec::new();
        for (slot, scalar) in find_results(function) {
            all.push(Held { slot, scalar, reg: function.new_reg(scalar.ty()) });
        }
        let held_in = |slot: Operand| all.iter().find(|held| held.slot == slot);
        rewrite_instructions(function, |builder, instruction| match instruction.op {
            Op::Load(_, address) if let Some(held) = held_in(address.base) => {
                builder.emit(instruction.result, Op::Copy(Operand::Reg(held.reg)));
            }
            Op::Store(_, address, value) if let Some(held) = held_in(address.base) => {
                builder.emit(Some(held.reg), Op::Copy(value));
            }
            _ => builder.keep(instruction),
        });
        let at_spawn = sort_by_spawn(function, &all);
        Results { all, at_spawn }
    }

    pub fn write_before_spawn(&self, builder: &mut Builder, spawn: BlockId) {
        self.at_spawn.get(&spawn).iter().for_each(|(earlier, _)| write(builder, earlier));
    }

    pub fn write_after_child(&self, builder: &mut Builder, spawn: BlockId) {
        self.at_spawn.get(&spawn).iter().for_each(|(_, own)| write(builder, own));
    }

    pub fn read_after_join(&self, builder: &mut Builder) {
        for held in &self.all {
            let address = Address { base: held.slot, offset: 0 };
            builder.emit(Some(held.reg), Op::Load(held.scalar, address));
        }
    }
}

fn write(builder: &mut Builder, results: &[Held]) {
    for held in results {
        builder.store(held.scalar, held.slot, 0, Operand::Reg(held.reg));
    }
}

/// The variables that a child stores to, and that are only ever loaded and stored whole.
fn find_results(function: &Function) -> Vec<(Operand, Scalar)> {
    let children =
        function.blocks.iter().filter(|it| matches!(it.terminator, Terminator::Reattach(_)));
    let mut found = Vec::new();
    for instruction in children.flat_map(|child| &child.instructions) {
        if let Op::Store(scalar, Address { base: base @ Operand::Slot(id), .. }, _) = instruction.op
            && let Slot { is_volatile: false, scratch: false, size, .. } =
                function.slots[id.index()]
            && size == scalar.size()
            && found.len() < MOST_RESULTS
            && !found.contains(&(base, scalar))
        {
            found.push((base, scalar));
        }
    }
    for instruction in instructions(function) {
        let (access, escaping) = match instruction.op {
            Op::Load(scalar, address) => ((scalar, address), None),
            Op::Store(scalar, address, value) => ((scalar, address), Some(value)),
            ref other => {
                other.for_each_operand(|operand| found.retain(|(slot, _)| slot != operand));
                continue;
            }
        };
        found.retain(|&(base, scalar)| {
            let is_whole = access == (scalar, Address { base, offset: 0 });
            escaping != Some(base) && (access.1.base != base || is_whole)
        });
    }
    for block in &function.blocks {
        block.terminator.for_each_operand(|operand| found.retain(|(slot, _)| slot != operand));
    }
    found
}

fn sort_by_spawn(function: &Function, all: &[Held]) -> FxHashMap<BlockId, (Vec<Held>, Vec<Held>)> {
    // The owner always runs the child before the continuation.
    let mut serial = function.clone();
    let mut spawns = Vec::new();
    for block in block_ids(function) {
        if let Terminator::Detach { child, .. } = function.blocks[block.index()].terminator {
            serial.blocks[block.index()].terminator = Terminator::Jump(child);
            spawns.push((block, child));
        }
    }
    let graph = Graph::new(&serial);
    let liveness = Liveness::new(&serial, &graph);
    let sets = |block: BlockId, held: &Held| {
        function.blocks[block.index()].instructions.iter().any(|it| it.result == Some(held.reg))
    };
    let setters: Vec<Vec<BlockId>> = all
        .iter()
        .map(|held| graph.order.iter().copied().filter(|&block| sets(block, held)).collect())
        .collect();

    let describe = |(spawn, child): (BlockId, BlockId)| {
        // A continuation that races with the child must find the variable's old value.
        let is_needed = |(held, setters): &(&Held, &Vec<BlockId>)| {
            liveness.is_live_in(child, held.reg)
                || (sets(child, held) && setters.iter().any(|&it| graph.dominates(it, spawn)))
        };
        let earlier = all.iter().zip(&setters).filter(is_needed).map(|(held, _)| *held).collect();
        (spawn, (earlier, all.iter().copied().filter(|held| sets(child, held)).collect()))
    };
    spawns.into_iter().map(describe).collect()
}
