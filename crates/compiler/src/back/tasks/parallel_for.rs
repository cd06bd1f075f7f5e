//! Turns the body of a `cilk_for` into a function that halves its range down to the grain:
//!
//! ```c
//! void cilk_for(long low, long high, long grain, captures...) {
//!   while (high - low > grain) {
//!     long middle = low + (high - low) / 2;
//!     cilk_spawn cilk_for(low, middle, grain, captures...);
//!     low = middle;
//!   }
//!   for (long index = low; index < high; index++) body;
//!   cilk_sync;
//! }
//! ```

use super::elide::count_up;
use super::outline::Outlined;
use crate::abi::{event, service};
use crate::back::builder::Builder;
use crate::back::frames::has_alloca;
use crate::ir::*;

/// No C function can have this name, since it is a keyword.
pub const LOOP_NAME: &str = "cilk_for";

/// The scope and task of the halves have numbers that the front end never reaches.
pub const HALVES: ScopeId = ScopeId(u32::MAX);
const HALF: TaskId = TaskId(u32::MAX);

/// OpenCilk's default grain aims at eight chunks for each worker, of at most this many iterations.
const LARGEST_DEFAULT_GRAIN: i64 = 2048;

pub(super) struct Range {
    pub index: Reg,
    pub count: Operand,
    pub grain: Option<Operand>,
}

/// The call that runs a whole loop.
#[derive(Clone)]
pub(super) struct Call {
    pub function: FunctionId,
    pub count: Operand,
    pub grain: Operand,
    pub captures: Vec<Operand>,
}

impl Call {
    pub fn emit(&self, caller: &mut Builder) {
        let range = [Operand::I64(0), self.count, self.grain];
        caller.call(self.function, &[&range, &self.captures[..]].concat());
    }
}

/// The loop's function must get the number `id`. Its call is left for the caller to emit.
pub(super) fn lower(
    caller: &mut Builder,
    body: Outlined,
    range: Range,
    id: FunctionId,
) -> (Function, Call) {
    let Outlined { mut function, mut captures, exits } = body;
    let index = match captures.iter().position(|&capture| capture == Operand::Reg(range.index)) {
        Some(position) => {
            captures.remove(position);
            function.params.remove(position)
        }
        None => function.new_reg(Type::I64),
    };
    let grain = match range.grain {
        Some(grain) if grain.integer().is_some_and(|grain| grain > 0) => grain,
        given => grain_or_default(caller, given, range.count),
    };
    let call = Call { function: id, count: range.count, grain, captures };

    function.name = LOOP_NAME.to_owned();
    let bounds = [(); 3].map(|()| function.new_reg(Type::I64));
    function.params.splice(0..0, bounds);
    function.integer_params = vec![0, 1];

    let mut builder = Builder::at_entry(&mut function);
    let [low, high, _] = bounds.map(Operand::Reg);
    let size = spawn_halves(&mut builder, id);
    let size = builder.convert(size, Type::I32);
    let note = vec![Operand::I32(event::CHUNK.into()), size, low];
    builder.emit(None, Op::Intrinsic(Intrinsic::Note, note));

    let (sync, done) = (builder.new_block(), builder.new_block());
    builder.assign(Operand::Reg(index), low);
    // An iteration is a task, so what it allocates on the stack ends with it.
    let stack = has_alloca(builder.function).then(|| builder.stack_pointer());
    let latch = count_up(&mut builder, Operand::Reg(index), high, BlockId(1), sync);
    if let Some(stack) = stack {
        Builder::at_end(&mut function, latch).set_stack_pointer(stack);
    }
    for exit in exits {
        function.blocks[exit.index()].terminator = Terminator::Jump(latch);
    }
    function.blocks[sync.index()].terminator = Terminator::Sync { scope: HALVES, next: done };
    function.blocks[done.index()].terminator = Terminator::Return(None);
    (function, call)
}

/// Emits the `while` loop, leaves the builder after it, and returns the size of what is left.
fn spawn_halves(builder: &mut Builder, id: FunctionId) -> Operand {
    let params: Vec<_> = builder.function.params.iter().copied().map(Operand::Reg).collect();
    let (low, high, grain) = (params[0], params[1], params[2]);
    let [header, split, child, continuation, chunk] = [(); 5].map(|()| builder.new_block());
    builder.end(Terminator::Jump(header));

    builder.block = header;
    let size = builder.binary(BinaryOp::Sub, high, low);
    let condition = builder.binary(BinaryOp::Greater, size, grain);
    builder.end(Terminator::Branch { condition, then: split, otherwise: chunk });

    builder.block = split;
    let half = builder.with_constant(BinaryOp::ShiftRight, size, 1);
    let middle = builder.binary(BinaryOp::Add, low, half);
    builder.end(Terminator::Detach { scope: HALVES, task: HALF, child, continuation });

    builder.block = child;
    builder.call(id, &[&[low, middle], &params[2..]].concat());
    builder.end(Terminator::Reattach(continuation));

    builder.block = continuation;
    builder.assign(low, middle);
    builder.end(Terminator::Jump(header));

    builder.block = chunk;
    size
}

/// A pragma's grain of zero or less asks for the default, as in OpenCilk.
fn grain_or_default(builder: &mut Builder, given: Option<Operand>, count: Operand) -> Operand {
    let grain = builder.value(Type::I64, Op::Copy(given.unwrap_or(Operand::I64(0))));
    let is_missing = builder.with_constant(BinaryOp::LessEqual, grain, 0);
    builder.when(is_missing, |builder| {
        let zero = Operand::I64(0);
        let question = vec![Operand::I32(service::WORKERS), zero, zero, zero, zero];
        let workers = builder.value(Type::I64, Op::Intrinsic(Intrinsic::HostCall, question));
        let chunks = builder.with_constant(BinaryOp::Mul, workers, 8);
        let share = builder.binary(BinaryOp::Div, count, chunks);
        builder.assign(grain, share);
        for (beyond, limit) in [(BinaryOp::Greater, LARGEST_DEFAULT_GRAIN), (BinaryOp::Less, 1)] {
            let is_beyond = builder.with_constant(beyond, grain, limit);
            builder.when(is_beyond, |builder| builder.assign(grain, Operand::I64(limit)));
        }
    });
    grain
}
