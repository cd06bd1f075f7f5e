//! Reuses what a block has already computed or loaded.
//!
//! A browser does this for arithmetic, but too late for the vectoriser to see that two addresses
//! are one. It does not for loads, and an unrolled kernel reads each of its inputs several times.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// A register, and the moment from which it has held the value.
#[derive(Clone, Copy)]
struct Holder {
    reg: Reg,
    since: u32,
}

pub fn remove_repeats(function: &mut Function) {
    // Code without vectors gains little, and may be reading through a `volatile` pointer.
    let shares_loads = function.regs.contains(&Type::Vector);
    let mut set_at = vec![0u32; function.regs.len()];
    let mut now = 0;
    for block in &mut function.blocks {
        // An operation has one value for as long as none of its inputs changes.
        let mut known: FxHashMap<(Op, u32), Holder> = FxHashMap::default();
        let mut copies: FxHashMap<Reg, Holder> = FxHashMap::default();
        let mut stored_at = 0;
        for instruction in &mut block.instructions {
            now += 1;
            let is_current = |holder: &&Holder| set_at[holder.reg.index()] == holder.since;
            let is_load = shares_loads && matches!(instruction.op, Op::Load(..));
            let mut last_change = if is_load { stored_at } else { 0 };
            instruction.op.for_each_operand_mut(|operand| {
                let Operand::Reg(reg) = operand else { return };
                *reg = copies.get(reg).filter(is_current).map_or(*reg, |holder| holder.reg);
                last_change = last_change.max(set_at[reg.index()]);
            });
            let is_repeatable = is_load || instruction.op.is_pure();
            if !is_repeatable {
                stored_at = now;
            }
            let Some(result) = instruction.result else { continue };
            if is_repeatable && !matches!(instruction.op, Op::Copy(_)) {
                let key = (instruction.op.clone(), last_change);
                match known.get(&key).filter(is_current) {
                    Some(holder) => instruction.op = Op::Copy(Operand::Reg(holder.reg)),
                    None => drop(known.insert(key, Holder { reg: result, since: now })),
                }
            }
            match instruction.op {
                Op::Copy(Operand::Reg(reg)) => {
                    copies.insert(result, Holder { reg, since: set_at[reg.index()] })
                }
                _ => copies.remove(&result),
            };
            set_at[result.index()] = now;
        }
    }
}
