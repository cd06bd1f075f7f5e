//! Regroups address arithmetic, so that its invariant part can leave the loop.
//!
//! `a[i * n + j]` is `a + (i * n + j) * 4`, all of which depends on `j`. As `(a + i * n * 4) + j * 4`
//! only the last two steps do. Addresses are 32 bits and wrap, so the two are always equal.

use rustc_hash::FxHashMap;

use crate::back::builder::Builder;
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

/// True if anything changed.
pub fn split_invariant_parts(function: &mut Function) -> bool {
    let loops = Loops::new(&Graph::new(function), function.blocks.len());
    let mut changed = false;
    for each in loops.all.iter().filter(|each| each.height == 0) {
        let changing = definitions(function, &each.blocks);
        let is_invariant =
            |term: Operand| term.reg().is_none_or(|reg| !changing.contains_key(&reg));
        for &block in &each.blocks {
            changed |= regroup_block(&mut Builder::at_end(function, block), is_invariant);
        }
    }
    changed
}

fn regroup_block(builder: &mut Builder, is_invariant: impl Fn(Operand) -> bool) -> bool {
    let mut sums: FxHashMap<Reg, Sum> = FxHashMap::default();
    let mut changed = false;
    for mut instruction in builder.take_instructions() {
        builder.location = instruction.location;
        if let Op::Load(_, address) | Op::Store(_, address, _) = &mut instruction.op
            && let Some(sum) = address.base.reg().and_then(|base| sums.get(&base))
            && let Some(regrouped) = regroup(builder, sum, &is_invariant)
        {
            address.base = regrouped;
            changed = true;
        }
        if let Some(result) = instruction.result {
            let sum = sum_of(builder.function, &instruction.op, &sums);
            let mentions_result =
                |sum: &Sum| sum.terms.iter().any(|term| term.0 == Operand::Reg(result));
            sums.retain(|&reg, sum| reg != result && !mentions_result(sum));
            if sums.len() > 64 {
                sums.clear();
            }
            sums.extend(sum.filter(|sum| !mentions_result(sum)).map(|sum| (result, sum)));
        }
        builder.keep(instruction);
    }
    changed
}

/// The operation's value, exact in its low 32 bits.
fn sum_of(function: &Function, op: &Op, sums: &FxHashMap<Reg, Sum>) -> Option<Sum> {
    let of = |operand: Operand| match (operand.integer(), function.type_of(operand)) {
        (Some(constant), _) => Some(Sum { terms: Vec::new(), constant: constant as i32 }),
        (None, Type::F32 | Type::F64) => None,
        _ => Some(match operand.reg().and_then(|reg| sums.get(&reg)) {
            Some(sum) => sum.clone(),
            None => Sum { terms: vec![(operand, 1)], constant: 0 },
        }),
    };
    let sum = match *op {
        Op::Unary(UnaryOp::Convert { to: Type::I32 | Type::I64, .. }, value) => of(value)?,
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

/// Emits the sum with its invariant terms first, if that leaves less to do each time round.
fn regroup(
    builder: &mut Builder,
    sum: &Sum,
    is_invariant: impl Fn(Operand) -> bool,
) -> Option<Operand> {
    let (fixed, moving): (Vec<_>, Vec<_>) = sum.terms.iter().partition(|term| is_invariant(term.0));
    if fixed.len() + usize::from(sum.constant != 0) < 2 {
        return None;
    }
    let mut total = Operand::I32(sum.constant);
    for (term, factor) in fixed.into_iter().chain(moving) {
        let term = builder.convert(term, Type::I32);
        let scaled = builder.with_constant(BinaryOp::Mul, term, factor.into());
        total = builder.binary(BinaryOp::Add, total, scaled);
    }
    Some(total)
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
