//! The table of costs, and the code that adds them up. `docs/compiler.md` shows the table.

use super::Recorder;
use crate::back::builder::{Builder, block_ids, word};
use crate::ir::*;
use crate::source::Location;

const SIMPLE: u32 = 1;
const CALL: u32 = 2;
const DIVISION: u32 = 8;
const ATOMIC: u32 = 10;
const MATH_FUNCTION: u32 = 20;
const HOST_SERVICE: u32 = 20;
/// Copying and filling cost one operation for each 2^3 bytes.
const WORD_SHIFT: i64 = 3;

#[derive(Default)]
struct Tally {
    operations: u32,
    flops: u32,
    bytes: u32,
    last_line: Location,
    profiler: Option<Recorder>,
}

/// With a `profiler`, each line is followed by a tick.
pub(super) fn count(function: &mut Function, profiler: Option<Recorder>) {
    for block in block_ids(function) {
        let mut builder = Builder::at_end(function, block);
        let mut tally = Tally { profiler, ..Tally::default() };
        for instruction in builder.take_instructions() {
            tally.reach(&mut builder, instruction.location);
            tally.add(builder.function, &instruction);
            builder.location = instruction.location;
            match &instruction.op {
                Op::Intrinsic(Intrinsic::MemoryCopy, args) => count_bulk(&mut builder, args[2], 2),
                Op::Intrinsic(Intrinsic::MemoryFill, args) => count_bulk(&mut builder, args[2], 1),
                // What follows may report the counts.
                Op::Call { .. } | Op::Intrinsic(Intrinsic::HostCall | Intrinsic::Mark, _) => {
                    tally.settle(&mut builder);
                }
                _ => {}
            }
            builder.keep(instruction);
        }
        let spins = closes_loop_of_jumps(builder.function, block);
        let Block { terminator, location, .. } = builder.current();
        let decides = matches!(terminator, Terminator::Branch { .. } | Terminator::Switch { .. });
        if spins || !matches!(terminator, Terminator::Jump(_)) {
            let location = *location;
            tally.reach(&mut builder, location);
        }
        if spins || decides {
            tally.operations += SIMPLE;
        }
        tally.settle(&mut builder);
    }
}

/// `for (;;);` must cost something, or no tick would come due and nothing could stop it.
fn closes_loop_of_jumps(function: &Function, block: BlockId) -> bool {
    let jump_from = |from: &BlockId| match function.blocks[from.index()].terminator {
        Terminator::Jump(to) => Some(to),
        _ => None,
    };
    let backward = jump_from(&block).filter(|to| to.index() <= block.index());
    std::iter::successors(backward, jump_from).take(function.blocks.len()).any(|to| to == block)
}

impl Tally {
    fn add(&mut self, function: &Function, instruction: &Instruction) {
        let is_float = |value: Operand| function.type_of(value).is_float();
        let (operations, is_flop) = match instruction.op {
            Op::Copy(_) => (0, false),
            Op::Unary(UnaryOp::Sqrt, _) => (DIVISION, true),
            Op::Unary(..) => (SIMPLE, false),
            Op::Binary(op, left, _) if op.is_division() => (DIVISION, is_float(left)),
            Op::Binary(op, left, _) => (SIMPLE, is_float(left) && !op.is_comparison()),
            Op::Load(scalar, _) | Op::Store(scalar, ..) => {
                self.bytes += scalar.size();
                (SIMPLE, false)
            }
            Op::Call { .. } => (CALL, false),
            Op::Intrinsic(
                Intrinsic::AtomicUpdate(_, scalar) | Intrinsic::AtomicCompareExchange(scalar),
                _,
            ) => {
                self.bytes += 2 * scalar.size();
                (ATOMIC, false)
            }
            Op::Intrinsic(Intrinsic::Vector(op), _) => {
                self.flops += op.flops();
                let divides = matches!(op, VectorOp::Binary(BinaryOp::Div, _));
                (if divides { DIVISION } else { SIMPLE }, false)
            }
            Op::Intrinsic(Intrinsic::HostMath, _) => (MATH_FUNCTION, true),
            Op::Intrinsic(Intrinsic::HostCall, _) => (HOST_SERVICE, false),
            Op::Intrinsic(Intrinsic::Note | Intrinsic::Mark, _) => (0, false),
            Op::Intrinsic(..) => (SIMPLE, false),
        };
        self.operations += operations;
        self.flops += u32::from(is_flop);
    }

    /// Library code has no line, and so counts for the line that called it.
    fn reach(&mut self, builder: &mut Builder, location: Location) {
        if location.is_known() {
            if self.profiler.is_some() && self.last_line.is_known() && self.last_line != location {
                self.settle(builder);
            }
            self.last_line = location;
        }
    }

    fn settle(&mut self, builder: &mut Builder) {
        let Tally { operations, flops, bytes, last_line, profiler } = *self;
        *self = Tally { profiler, ..Tally::default() };
        for (state, amount) in
            [(State::Operations, operations), (State::Flops, flops), (State::Bytes, bytes)]
        {
            if amount > 0 {
                increase(builder, state, Operand::I64(amount.into()));
            }
        }
        if last_line.is_known() {
            builder.set(State::Line, word(last_line.pack()));
        }
        if let Some(profiler) = profiler.filter(|_| operations > 0) {
            profiler.tick(builder);
        }
    }
}

fn count_bulk(builder: &mut Builder, size: Operand, passes: i64) {
    let size = builder.convert(size, Type::I64);
    let bytes = builder.with_constant(BinaryOp::Mul, size, passes);
    let words = builder.with_constant(BinaryOp::ShiftRight, bytes, WORD_SHIFT);
    increase(builder, State::Bytes, bytes);
    increase(builder, State::Operations, words);
}

fn increase(builder: &mut Builder, state: State, amount: Operand) {
    let before = builder.get(state);
    let after = builder.binary(BinaryOp::Add, before, amount);
    builder.set(state, after);
}
