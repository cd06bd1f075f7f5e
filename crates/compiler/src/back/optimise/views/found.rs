//! A copy of an innermost loop, which takes over once all its views have been found.
//!
//! Even a call that is never made costs a loop its poll and its registers. The copy has no call.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Kept, view_found_by};
use crate::back::builder::{Builder, empty_block, word};
use crate::back::flow::Loop;
use crate::ir::*;

/// In instructions. A longer turn hides the cost of testing for a view.
const LARGEST_LOOP: usize = 200;

pub fn add_loop_without_lookups(function: &mut Function, each: &Loop, kept: &Kept) {
    let calls = code(function, &each.blocks).filter(|it| matches!(it.op, Op::Call { .. }));
    let views: Option<Vec<_>> = calls.map(|it| view_found_by(it, kept)).collect();
    let Some(mut views) = views.filter(|views| !views.is_empty()) else { return };
    if code(function, &each.blocks).count() > LARGEST_LOOP {
        return;
    }
    views.sort_unstable();
    views.dedup();

    let copies = copy_without_lookups(function, each, kept);
    let location = function.blocks[each.header.index()].location;
    let entry = function.add_block(empty_block(Terminator::Jump(copies[0]), location));
    if let [view] = views[..] {
        hold_members(function, entry, &copies, Operand::Reg(view), kept[&view]);
    }

    let test = empty_block(Terminator::Unreachable, location);
    let header = std::mem::replace(&mut function.blocks[each.header.index()], test);
    let otherwise = function.add_block(header);
    let mut builder = Builder::at_end(function, each.header);
    let mut condition = word(1);
    for view in views {
        let is_found = builder.with_constant(BinaryOp::NotEqual, Operand::Reg(view), 0);
        condition = builder.binary(BinaryOp::And, is_found, condition);
    }
    builder.end(Terminator::Branch { condition, then: entry, otherwise });
}

fn code<'f>(function: &'f Function, blocks: &[BlockId]) -> impl Iterator<Item = &'f Instruction> {
    blocks.iter().flat_map(|block| &function.blocks[block.index()].instructions)
}

/// Returns the new blocks, the header first. Accesses in them name a view's own register.
fn copy_without_lookups(function: &mut Function, each: &Loop, kept: &Kept) -> Vec<BlockId> {
    let new_ids = (function.blocks.len() as u32..).map(BlockId);
    let copies: FxHashMap<_, _> = each.blocks.iter().copied().zip(new_ids).collect();
    let copy = |id: &BlockId| {
        let mut block = function.blocks[id.index()].clone();
        block.terminator.for_each_successor_mut(|to| *to = copies.get(to).copied().unwrap_or(*to));
        block.instructions.retain(|it| view_found_by(it, kept).is_none());
        let mut aliases = FxHashMap::default();
        for Instruction { result, op, .. } in &mut block.instructions {
            op.for_each_operand_mut(|it| *it = aliases.get(it).copied().unwrap_or(*it));
            let Some(result) = result.map(Operand::Reg) else { continue };
            match *op {
                Op::Copy(view @ Operand::Reg(reg)) if kept.contains_key(&reg) => {
                    aliases.insert(result, view)
                }
                _ => aliases.remove(&result),
            };
        }
        function.add_block(block)
    };
    each.blocks.iter().map(copy).collect()
}

/// If the loop stores to nothing but the view, reads the view's members from registers. The stores
/// stay, because the loop may also read the view through another pointer.
fn hold_members(
    function: &mut Function,
    entry: BlockId,
    blocks: &[BlockId],
    view: Operand,
    size: u32,
) {
    let mut members = Vec::new();
    for instruction in code(function, blocks) {
        match instruction.op {
            Op::Load(scalar, address) | Op::Store(scalar, address, _) if address.base == view => {
                members.push((address.offset, scalar));
            }
            Op::Load(..) => {}
            Op::Intrinsic(Intrinsic::Internal(Internal::Import(Import::Math)), _) => {}
            _ if instruction.op.is_pure() => {}
            _ => return,
        }
    }
    let mut seen = FxHashSet::default();
    members.retain(|&member| seen.insert(member));

    let end = |(offset, scalar): (u32, Scalar)| offset.saturating_add(scalar.size());
    let mut holders = FxHashMap::default();
    for &member @ (offset, scalar) in &members {
        let overlapping = members.iter().filter(|&&it| it.0 < end(member) && offset < end(it));
        // A narrower store drops bits that a register would keep.
        if scalar.size() >= 4 && end(member) <= size && overlapping.count() == 1 {
            holders.insert(offset, Builder::at_end(function, entry).load(scalar, view, offset));
        }
    }

    let holder_at = |at: Address| holders.get(&at.offset).copied().filter(|_| at.base == view);
    for &block in blocks {
        let mut builder = Builder::at_end(function, block);
        for mut instruction in builder.take_instructions() {
            builder.location = instruction.location;
            match instruction.op {
                Op::Load(_, at) if let Some(holder) = holder_at(at) => {
                    instruction.op = Op::Copy(holder);
                }
                Op::Store(_, at, value) if let Some(holder) = holder_at(at) => {
                    builder.assign(holder, value);
                }
                _ => {}
            }
            builder.keep(instruction);
        }
    }
}
