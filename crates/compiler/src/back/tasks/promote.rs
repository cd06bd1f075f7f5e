//! Moves variables from the frame into registers, member by member.
//!
//! A variable stays in memory if its address escapes, or if a task other than its own could see it
//! change. So whatever can take part in a race is still a load or a store.

use super::tree::TaskTree;
use crate::back::builder::{Builder, block_ids, rewrite_instructions, vector_op};
use crate::ir::*;

/// More members than this would crowd out the registers that matter.
const MOST_MEMBERS: usize = 16;

#[derive(Clone, Copy)]
struct Member {
    offset: u32,
    scalar: Scalar,
    reg: Reg,
}

pub fn promote_slots(function: &mut Function) {
    promote_slots_up_to(function, MOST_MEMBERS);
}

pub fn promote_slots_up_to(function: &mut Function, most_members: usize) {
    let mut members = find_members(function, most_members);
    for member in members.iter_mut().flatten().flatten() {
        member.reg = function.new_reg(member.scalar.ty());
    }
    let member_at = |address: Address| {
        let Operand::Slot(slot) = address.base else { return None };
        let members = members[slot.index()].as_ref()?;
        members.iter().copied().find(|member| member.overlaps(address.offset, Scalar::U8))
    };
    rewrite_instructions(function, |builder, instruction| match instruction.op {
        Op::Load(scalar, address) if let Some(member) = member_at(address) => {
            let whole = Operand::Reg(member.reg);
            match member.lane(address.offset, scalar) {
                Some(lane) => builder
                    .emit(instruction.result, vector_op(VectorOp::Extract(scalar, lane), &[whole])),
                None => read(builder, instruction.result, scalar, whole),
            }
        }
        Op::Store(scalar, address, value) if let Some(member) = member_at(address) => {
            let whole = Operand::Reg(member.reg);
            let op = match member.lane(address.offset, scalar) {
                Some(lane) => vector_op(VectorOp::Replace(scalar, lane), &[whole, value]),
                None => Op::Copy(value),
            };
            builder.emit(Some(member.reg), op);
        }
        _ => builder.keep(instruction),
    });
}

impl Member {
    fn overlaps(&self, offset: u32, scalar: Scalar) -> bool {
        self.offset < offset + scalar.size() && offset < self.offset + self.scalar.size()
    }

    /// Which lane of this member an access is to, if it is to exactly one.
    fn lane(&self, offset: u32, scalar: Scalar) -> Option<u8> {
        let distance = offset.checked_sub(self.offset)?;
        let is_lane = self.scalar == Scalar::Vector
            && !matches!(scalar, Scalar::Vector | Scalar::Pointer)
            && distance < VECTOR_SIZE
            && distance % scalar.size() == 0;
        is_lane.then(|| (distance / scalar.size()) as u8)
    }
}

/// A narrow member is extended when read, as a load would: a union may hold it under either sign.
fn read(builder: &mut Builder, result: Option<Reg>, scalar: Scalar, member: Operand) {
    let op = match scalar {
        Scalar::I8 => Op::Unary(UnaryOp::Extend8, member),
        Scalar::I16 => Op::Unary(UnaryOp::Extend16, member),
        Scalar::U8 => Op::Binary(BinaryOp::And, member, Operand::I32(0xff)),
        Scalar::U16 => Op::Binary(BinaryOp::And, member, Operand::I32(0xffff)),
        _ => Op::Copy(member),
    };
    builder.emit(result, op);
}

/// For each slot its members, or `None` if it stays in memory.
fn find_members(function: &Function, most_members: usize) -> Vec<Option<Vec<Member>>> {
    let tree = TaskTree::new(function);
    let mut members: Vec<_> =
        function.slots.iter().map(|slot| (!slot.is_volatile).then(Vec::new)).collect();
    let escape = |members: &mut [Option<Vec<Member>>], operand: &Operand| {
        if let Operand::Slot(slot) = operand {
            members[slot.index()] = None;
        }
    };
    for id in block_ids(function) {
        let Some(task) = tree.task_of(id) else { continue };
        let block = &function.blocks[id.index()];
        block.terminator.for_each_operand(|operand| escape(&mut members, operand));
        for instruction in &block.instructions {
            let (scalar, address, is_store) = match &instruction.op {
                Op::Load(scalar, address) => (*scalar, address, false),
                Op::Store(scalar, address, value) => {
                    escape(&mut members, value);
                    (*scalar, address, true)
                }
                other => {
                    other.for_each_operand(|operand| escape(&mut members, operand));
                    continue;
                }
            };
            let Operand::Slot(id) = address.base else { continue };
            let slot = &function.slots[id.index()];
            let known = &mut members[id.index()];
            let fits = address.offset.saturating_add(scalar.size()) <= slot.size
                && is_private(&tree, slot.task, task, is_store)
                && known.as_mut().is_some_and(|known| {
                    add_member(known, address.offset, scalar) && known.len() <= most_members
                });
            if !fits {
                *known = None;
            }
        }
    }
    members
}

/// The body of a `cilk_for` may read a copy, since the owner does nothing until the loop is over.
fn is_private(tree: &TaskTree, owner: TaskId, user: TaskId, is_store: bool) -> bool {
    let mut between = tree.ancestors(user).take_while(|&task| task != owner);
    between.all(|task| !is_store && tree.start(task).is_some_and(|start| start.is_loop))
}

/// False if the access overlaps a member of another shape.
fn add_member(members: &mut Vec<Member>, offset: u32, scalar: Scalar) -> bool {
    let new = Member { offset, scalar, reg: Reg::default() };
    members.retain(|member| new.lane(member.offset, member.scalar).is_none());
    if let Some(other) = members.iter().find(|member| member.overlaps(offset, scalar)) {
        let shape = |scalar: Scalar| (scalar.size(), scalar.ty());
        let is_same = other.offset == offset && shape(other.scalar) == shape(scalar);
        return is_same || other.lane(offset, scalar).is_some();
    }
    members.push(new);
    true
}
