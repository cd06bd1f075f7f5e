//! Regroups address arithmetic, so that its invariant part can leave the loop.
//!
//! `a[i * n + j]` is `a + (i * n + j) * 4`, all of which depends on `j`. As `(a + i * n * 4) + j * 4`
//! only the last two steps do. Addresses are 32 bits and wrap, so the two are always equal.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::back::builder::{Builder, block_ids};
use crate::back::flow::{Graph, Loops, definitions};
use crate::ir::*;

/// A sum of registers and addresses, each times a constant, and a constant.
#[derive(Clone, Default)]
struct Sum {
    terms: Vec<(Operand, i32)>,
    constant: i32,
}

/// Longer sums are not addresses.
const MOST_TERMS: usize = 6;

/// An address is used soon after it is computed, so only this many sums are remembered.
const RECENT: usize = 32;
/// Data lies above this address. So a base that lacks a smaller constant has not wrapped around,
/// and the constant can be an instruction's offset, which does not wrap.
const LARGEST_OFFSET: i32 = crate::abi::EVENT_BUFFER as i32;

type Sums = VecDeque<(Reg, Sum)>;

/// Turns each constant index into a local array into an offset, as a member's is.
pub fn find_constant_elements(function: &mut Function) {
    for block in block_ids(function) {
        rewrite_addresses(&mut Builder::at_end(function, block), |builder, sum| {
            let [(base @ Operand::Slot(slot), 1)] = sum.terms[..] else { return None };
            let offset = sum.constant as u32;
            (offset < builder.function.slots[slot.index()].size).then_some(Address { base, offset })
        });
    }
}

/// True if anything changed.
pub fn split_invariant_parts(function: &mut Function) -> bool {
    let loops = Loops::new(&Graph::new(function));
    let mut changed = false;
    for each in loops.all.iter().filter(|each| each.height == 0) {
        let changing = find_changing(function, &each.blocks);
        let is_invariant =
            |term: Operand| term.reg().is_none_or(|reg| !changing.contains_key(&reg));
        for &block in &each.blocks {
            let mut builder = Builder::at_end(function, block);
            let mut constants: FxHashMap<_, BTreeSet<i32>> = FxHashMap::default();
            rewrite_addresses(&mut builder, |_, sum| {
                constants.entry(sum.terms.clone()).or_default().extend([0, sum.constant]);
                None
            });
            changed |= rewrite_addresses(&mut builder, |builder, sum| {
                regroup(builder, sum, anchor(sum.constant, &constants[&sum.terms]), is_invariant)
            });
        }
    }
    changed
}

/// The registers that the loop sets, but for those that are likely to be hoisted out of it.
fn find_changing(function: &Function, blocks: &[BlockId]) -> FxHashMap<Reg, u32> {
    let mut changing = definitions(function, blocks);
    for instruction in blocks.iter().flat_map(|block| &function.blocks[block.index()].instructions)
    {
        let reads_global =
            matches!(instruction.op, Op::Load(_, Address { base: Operand::Global(_), .. }));
        let mut is_invariant = instruction.op.is_pure() || reads_global;
        instruction.op.for_each_reg(|reg| is_invariant &= !changing.contains_key(&reg));
        if let Some(result) = instruction.result.filter(|reg| is_invariant && changing[reg] == 1) {
            changing.remove(&result);
        }
    }
    changing
}

/// `rewrite` gets the whole address of each load and store as a sum. True if it changed any.
fn rewrite_addresses(
    builder: &mut Builder,
    mut rewrite: impl FnMut(&mut Builder, &Sum) -> Option<Address>,
) -> bool {
    let mut sums = Sums::new();
    let mut changed = false;
    for mut instruction in builder.take_instructions() {
        builder.location = instruction.location;
        if let Op::Load(_, address) | Op::Store(_, address, _) = &mut instruction.op
            && let Some(sum) = sum_in(&sums, address.base)
            && let offset = (Sum { terms: Vec::new(), constant: address.offset as i32 })
            && let Some(rewritten) = rewrite(builder, &offset.plus(sum.clone()))
        {
            *address = rewritten;
            changed = true;
        }
        if let Some(result) = instruction.result {
            let sum = sum_of(builder.function, &instruction.op, &sums);
            let mentions_result =
                |sum: &Sum| sum.terms.iter().any(|term| term.0 == Operand::Reg(result));
            sums.retain(|(reg, sum)| *reg != result && !mentions_result(sum));
            if let Some(sum) = sum.filter(|sum| !mentions_result(sum)) {
                sums.push_front((result, sum));
                sums.truncate(RECENT);
            }
        }
        builder.keep(instruction);
    }
    changed
}

fn sum_in(sums: &Sums, operand: Operand) -> Option<&Sum> {
    sums.iter().find(|(reg, _)| Operand::Reg(*reg) == operand).map(|(_, sum)| sum)
}

/// The operation's value, exact in its low 32 bits.
fn sum_of(function: &Function, op: &Op, sums: &Sums) -> Option<Sum> {
    let of = |operand: Operand| match (operand.integer(), function.type_of(operand)) {
        (Some(constant), _) => Some(Sum { terms: Vec::new(), constant: constant as i32 }),
        (None, Type::F32 | Type::F64 | Type::Vector) => None,
        _ => Some(match sum_in(sums, operand) {
            Some(sum) => sum.clone(),
            None => Sum { terms: vec![(operand, 1)], constant: 0 },
        }),
    };
    let sum = match *op {
        Op::Copy(value) | Op::Unary(UnaryOp::Convert { to: Type::I32 | Type::I64, .. }, value) => {
            of(value)?
        }
        Op::Binary(BinaryOp::Add, left, right) => of(left)?.plus(of(right)?),
        Op::Binary(BinaryOp::Sub, left, right) => of(left)?.plus(of(right)?.times(-1)),
        Op::Binary(BinaryOp::Mul, left, right) => of(left)?.times(right.integer()? as i32),
        Op::Binary(BinaryOp::ShiftLeft, left, right) => {
            of(left)?.times(1 << right.integer().filter(|shift| (0..31).contains(shift))?)
        }
        _ => return None,
    };
    (sum.terms.len() <= MOST_TERMS).then_some(sum)
}

/// The part of a constant that stays in the base: the least of its neighbours that an offset can
/// reach it from. So `a[i - 1]` and `a[i + 1]` have one base.
fn anchor(constant: i32, neighbours: &BTreeSet<i32>) -> i32 {
    let lowest = constant.saturating_sub(LARGEST_OFFSET - 1);
    neighbours.range(lowest..=constant).next().copied().unwrap_or(constant)
}

/// Emits the sum with its invariant terms first, if that leaves less to do each time round.
fn regroup(
    builder: &mut Builder,
    sum: &Sum,
    anchor: i32,
    is_invariant: impl Fn(Operand) -> bool,
) -> Option<Address> {
    let (fixed, moving): (Vec<_>, Vec<_>) = sum.terms.iter().partition(|term| is_invariant(term.0));
    if fixed.len() < 2 && ((sum.constant == 0 && anchor == 0) || sum.terms.is_empty()) {
        return None;
    }
    let mut total = Operand::I32(anchor);
    for (term, factor) in fixed.into_iter().chain(moving) {
        let term = builder.convert(term, Type::I32);
        let scaled = builder.with_constant(BinaryOp::Mul, term, factor.into());
        total = builder.binary(BinaryOp::Add, total, scaled);
    }
    Some(Address { base: total, offset: (sum.constant - anchor) as u32 })
}

impl Sum {
    fn plus(mut self, other: Sum) -> Sum {
        self.terms.extend(other.terms);
        Sum { constant: self.constant.wrapping_add(other.constant), ..self }
    }

    fn times(mut self, factor: i32) -> Sum {
        self.terms.iter_mut().for_each(|term| term.1 = term.1.wrapping_mul(factor));
        Sum { constant: self.constant.wrapping_mul(factor), ..self }
    }
}
