//! Shares the loads of neighbouring elements, such as a stencil's `a[i - 1]`, `a[i]` and `a[i + 1]`.
//!
//! Only the one furthest ahead reads memory. The others are cut from its vector and the one before.

use std::cmp::Reverse;

use crate::back::builder::{Builder, vector_op, word};
use crate::ir::*;

/// Loads from one array that start at most a vector apart.
pub struct Window {
    /// Where the hindmost starts in the first iteration.
    low: Address,
    /// How many bytes further on the leading one starts.
    span: u32,
    /// The number of each among the loop's accesses, the leading one first.
    loads: Vec<usize>,
    /// The vector that the leading one read last.
    latest: Operand,
}

/// `starts` are those of the loads before the loop's first store.
pub fn find(function: &mut Function, starts: &[Address]) -> Vec<Window> {
    let mut left: Vec<_> = (0..starts.len()).collect();
    left.sort_by_key(|&load| Reverse(starts[load].offset));
    let mut windows = Vec::new();
    while let Some(leader) = left.first().map(|&load| starts[load]) {
        let is_near = |load: &mut usize| {
            starts[*load].base == leader.base && leader.offset - starts[*load].offset <= VECTOR_SIZE
        };
        let loads: Vec<_> = left.extract_if(.., is_near).collect();
        let low = starts[loads[loads.len() - 1]];
        if low != leader {
            let latest = Operand::Reg(function.new_reg(Type::Vector));
            windows.push(Window { low, span: leader.offset - low.offset, loads, latest });
        }
    }
    windows
}

/// Whether no store changes an element between its load and its last use.
pub fn check_stores(builder: &mut Builder, windows: &[Window], stores: &[Address]) -> Operand {
    let mut all_safe = word(1);
    for Window { low, span, .. } in windows {
        for store in stores {
            // Safe are a store that starts at or behind the window, and one wholly ahead of it.
            let lead = builder.binary(BinaryOp::Sub, store.base, low.base);
            let offsets = i64::from(store.offset) - i64::from(low.offset);
            let lead = builder.with_constant(BinaryOp::Add, lead, offsets - 1);
            let reach = i64::from(span + VECTOR_SIZE) - 1;
            let is_safe = builder.with_constant(BinaryOp::GreaterEqualUnsigned, lead, reach);
            all_safe = builder.binary(BinaryOp::And, all_safe, is_safe);
        }
    }
    all_safe
}

impl Window {
    /// Makes the vector before the first, without reading anything that the loop would not.
    pub fn open(&self, builder: &mut Builder) {
        let first = builder.value(Type::Vector, Op::Load(Scalar::Vector, self.low));
        let before = cut(builder, [first, first], self.span);
        builder.assign(self.latest, before);
    }

    /// Moves on by a vector, and gives each load's value. `places` has one for each access.
    pub fn slide(&self, builder: &mut Builder, places: &[Address]) -> Vec<(usize, Operand)> {
        let leader = places[self.loads[0]];
        let before = builder.value(Type::Vector, Op::Copy(self.latest));
        let next = builder.value(Type::Vector, Op::Load(Scalar::Vector, leader));
        builder.assign(self.latest, next);
        let value = |&load: &usize| {
            let lag = leader.offset - places[load].offset;
            (load, cut(builder, [before, next], VECTOR_SIZE - lag))
        };
        self.loads.iter().map(value).collect()
    }
}

/// The sixteen bytes that begin `start` bytes into the pair.
fn cut(builder: &mut Builder, pair: [Operand; 2], start: u32) -> Operand {
    if start.is_multiple_of(VECTOR_SIZE) {
        return pair[(start / VECTOR_SIZE) as usize];
    }
    let bytes = std::array::from_fn(|index| start as u8 + index as u8);
    builder.value(Type::Vector, vector_op(VectorOp::Shuffle(bytes), &pair))
}
