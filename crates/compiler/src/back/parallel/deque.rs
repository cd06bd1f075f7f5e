//! The private part of a worker's deque: an array of records in the program's memory.
//!
//! Entries below `Split` have been published to the runtime; those from there to `Tail` are known to
//! this worker alone, so pushing and popping them needs no atomic store. While thieves see too few
//! entries, either the worker's eager flag or its asked flag is set, and its next spawn publishes.

use crate::abi::parallel::*;
use crate::back::builder::{Builder, add_function, new_function, word};
use crate::back::support::Support;
use crate::ir::Type::I32;
use crate::ir::*;

const ENTRY_SIZE: i64 = 4;

pub struct Deque {
    /// Answers the flags: traps if stopped, and otherwise publishes what thieves want.
    answer: FunctionId,
    /// `(tail)`: the same, for a function that keeps the tail in a register.
    answer_at_tail: FunctionId,
    /// `() -> stolen`: pops an entry that was published.
    pop_published: FunctionId,
}

impl Deque {
    pub fn add_to(module: &mut Module, support: &mut Support) -> Deque {
        support.export(module, attach_function());
        let answer = add_function(module, answer_function());
        Deque {
            answer,
            answer_at_tail: add_function(module, answer_at_tail_function(answer)),
            pop_published: add_function(module, pop_published_function()),
        }
    }

    /// The check that loops make.
    pub fn poll(&self, builder: &mut Builder) {
        let flags = builder.get(State::Flags);
        let asked_or_stopped = load_flags(builder, flags, ASKED_BYTE, Scalar::U16);
        builder.call_if(asked_or_stopped, self.answer, &[]);
    }

    /// `operands` are those of a `CallIf`, which may or may not be a poll.
    pub fn hand_tail_to_poll(&self, operands: &mut Vec<Operand>, tail: Operand) {
        if operands[1] == Operand::Function(self.answer) {
            operands.splice(1.., [Operand::Function(self.answer_at_tail), tail]);
        }
    }

    /// Returns the entry's place, for [`Deque::pop`].
    pub fn push(&self, builder: &mut Builder, record: Operand) -> Operand {
        let entry = builder.get(State::Tail);
        builder.store(Scalar::I32, entry, 0, record);
        let tail = builder.with_constant(BinaryOp::Add, entry, ENTRY_SIZE);
        builder.set(State::Tail, tail);
        let flags = builder.get(State::Flags);
        let any_flag = load_flags(builder, flags, 0, Scalar::I32);
        builder.call_if(any_flag, self.answer, &[]);
        entry
    }

    /// Ends the builder's block, by going to one of the two targets. `if_published` emits what must
    /// come first if a thief may have the entry.
    pub fn pop(
        &self,
        builder: &mut Builder,
        entry: Operand,
        [kept, stolen]: [BlockId; 2],
        if_published: impl FnOnce(&mut Builder),
    ) {
        builder.set(State::Tail, entry);
        let split = builder.get(State::Split);
        let was_published = builder.binary(BinaryOp::LessUnsigned, entry, split);
        let slow = builder.new_block();
        builder.end(Terminator::Branch { condition: was_published, then: slow, otherwise: kept });

        builder.block = slow;
        builder.internal(Internal::Unlikely, &[]);
        if_published(builder);
        let condition = builder.call_value(I32, self.pop_published, &[]);
        builder.end(Terminator::Branch { condition, then: stolen, otherwise: kept });
    }
}

/// Sets the asked flag of the worker whose deque has just lost an entry.
pub fn ask_for_more(builder: &mut Builder, victim: Operand) {
    let flags = flags_of(builder, victim);
    exchange_flag(builder, flags, ASKED_BYTE, 1);
}

fn flags_of(builder: &mut Builder, worker: Operand) -> Operand {
    let offset = builder.with_constant(BinaryOp::Mul, worker, FLAGS_SPACING.into());
    builder.with_constant(BinaryOp::Add, offset, FIRST_FLAGS.into())
}

fn load_flags(builder: &mut Builder, flags: Operand, offset: u32, scalar: Scalar) -> Operand {
    let address = match offset {
        0 => flags,
        _ => builder.with_constant(BinaryOp::Add, flags, offset.into()),
    };
    builder.value(I32, Op::Intrinsic(Intrinsic::AtomicLoad(scalar), vec![address]))
}

fn exchange_flag(builder: &mut Builder, flags: Operand, offset: u32, value: u32) {
    let address = builder.with_constant(BinaryOp::Add, flags, offset.into());
    let exchange = Intrinsic::AtomicUpdate(AtomicOp::Exchange, Scalar::U8);
    builder.emit(None, Op::Intrinsic(exchange, vec![address, word(value)]));
}

fn attach_function() -> Function {
    let (mut function, [worker, stack_limit]) = new_function("attach", [I32, I32], None);
    let mut builder = Builder::at_entry(&mut function);
    let flags = flags_of(&mut builder, worker);
    builder.set(State::Worker, worker);
    builder.set(State::Flags, flags);
    builder.set(State::Split, stack_limit);
    let above_deque = builder.with_constant(BinaryOp::Add, stack_limit, PRIVATE_DEQUE_SIZE.into());
    builder.set(State::StackLimit, above_deque);
    builder.store(Scalar::U8, flags, EAGER_BYTE, word(1));
    function
}

fn answer_function() -> Function {
    let (mut function, []) = new_function("answer_flags", [], None);
    let mut builder = Builder::at_entry(&mut function);
    let flags = builder.get(State::Flags);
    let is_stopped = load_flags(&mut builder, flags, STOP_BYTE, Scalar::U8);
    builder.when(is_stopped, |builder| builder.end(Terminator::Unreachable));
    // Cleared before the deque is looked at, so that a later steal sets it again.
    let is_asked = load_flags(&mut builder, flags, ASKED_BYTE, Scalar::U8);
    builder.when(is_asked, |builder| exchange_flag(builder, flags, ASKED_BYTE, 0));

    let again = builder.new_block();
    builder.end(Terminator::Jump(again));
    builder.block = again;
    builder.end(Terminator::Return(None));
    let is_wanted = builder.import_value(Import::WantsMore, &[]);
    builder.store(Scalar::U8, flags, EAGER_BYTE, is_wanted);
    let (split, tail) = (builder.get(State::Split), builder.get(State::Tail));
    let has_private = builder.binary(BinaryOp::LessUnsigned, split, tail);
    let publishes = builder.binary(BinaryOp::And, is_wanted, has_private);
    builder.when(publishes, |builder| {
        let record = builder.load(Scalar::I32, split, 0);
        let next = builder.with_constant(BinaryOp::Add, split, ENTRY_SIZE);
        builder.set(State::Split, next);
        builder.internal(Internal::Import(Import::Publish), &[record]);
        builder.end(Terminator::Jump(again));
    });
    function
}

fn answer_at_tail_function(answer: FunctionId) -> Function {
    let (mut function, [tail]) = new_function("answer_flags_at", [I32], None);
    let mut builder = Builder::at_entry(&mut function);
    builder.set(State::Tail, tail);
    builder.call(answer, &[]);
    function
}

fn pop_published_function() -> Function {
    let (mut function, []) = new_function("pop_published", [], Some(I32));
    let mut builder = Builder::at_entry(&mut function);
    let tail = builder.get(State::Tail);
    builder.set(State::Split, tail);
    let flags = builder.get(State::Flags);
    builder.store(Scalar::U8, flags, EAGER_BYTE, word(1));
    let stack = builder.stack_pointer();
    let popped = builder.import_value(Import::Pop, &[stack]);
    let is_stopped = builder.with_constant(BinaryOp::Equal, popped, Popped::Stopped as i64);
    builder.when(is_stopped, |builder| builder.end(Terminator::Unreachable));
    builder.end(Terminator::Return(Some(popped)));
    function
}
