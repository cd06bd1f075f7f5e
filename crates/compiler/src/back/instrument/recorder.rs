//! The code that sends events: into the buffer when instrumented, to the runtime when traced.

use crate::abi::{EVENT_BUFFER, EVENT_BUFFER_SIZE, Event, Flavour, event, service};
use crate::back::builder::{Builder, add_function, new_function, word};
use crate::back::support::ask_host;
use crate::ir::Type::{I32, I64};
use crate::ir::*;

/// A few milliseconds of work in a browser.
const OPERATIONS_PER_TICK: i64 = 4_000_000;

#[derive(Clone, Copy)]
pub struct Recorder {
    /// `(tag, small, large)`
    record: FunctionId,
    /// Hands the buffer to the host.
    deliver: Option<FunctionId>,
    /// Adds a tick, then delivers.
    pub flush: Option<FunctionId>,
}

impl Recorder {
    pub fn add_to(module: &mut Module, flavour: Flavour) -> Recorder {
        let deliver = flavour.is_instrumented().then(|| add_function(module, deliver_function()));
        let record = add_function(module, record_function(deliver));
        let mut recorder = Recorder { record, deliver, flush: None };
        recorder.flush = deliver.map(|_| add_function(module, recorder.flush_function()));
        recorder
    }

    pub fn note(self, builder: &mut Builder, tag: Operand, small: Operand, large: Operand) {
        builder.call(self.record, &[tag, small, large]);
    }

    /// An event that carries the last line and the count of operations. It is left out when
    /// `condition` is zero.
    pub fn boundary(
        self,
        builder: &mut Builder,
        condition: Option<Operand>,
        kind: u8,
        site: usize,
    ) {
        let args = [tag(kind, site), builder.get(State::Line), builder.get(State::Operations)];
        match condition {
            Some(condition) => builder.call_if(condition, self.record, &args),
            None => builder.call(self.record, &args),
        }
    }

    pub fn tick(self, builder: &mut Builder) {
        self.boundary(builder, None, event::TICK, 0);
    }

    pub fn totals_and(self, builder: &mut Builder, kind: u8) {
        for (total, state) in [(event::FLOPS, State::Flops), (event::BYTES, State::Bytes)] {
            let amount = builder.get(state);
            self.note(builder, word(total.into()), word(0), amount);
        }
        self.boundary(builder, None, kind, 0);
    }

    pub fn deliver(self, builder: &mut Builder) {
        if let Some(deliver) = self.deliver {
            builder.call(deliver, &[]);
        }
    }

    fn flush_function(self) -> Function {
        let (mut function, []) = new_function("flush", [], None);
        let mut builder = Builder::at_entry(&mut function);
        self.totals_and(&mut builder, event::TICK);
        self.deliver(&mut builder);
        function
    }
}

pub fn tag(kind: u8, site: usize) -> Operand {
    word(u32::from(kind) | (site as u32) << 8)
}

fn record_function(deliver: Option<FunctionId>) -> Function {
    let (mut function, [tag, small, large]) = new_function("record", [I32, I32, I64], None);
    let mut builder = Builder::at_entry(&mut function);
    let Some(deliver) = deliver else {
        builder.internal(Internal::Import(Import::Event), &[tag, small, large]);
        return function;
    };
    let cursor = builder.get(State::Cursor);
    builder.store(Scalar::I32, cursor, 0, tag);
    builder.store(Scalar::I32, cursor, 4, small);
    builder.store(Scalar::I64, cursor, 8, large);
    let next = builder.with_constant(BinaryOp::Add, cursor, Event::SIZE as i64);
    builder.set(State::Cursor, next);
    let end = EVENT_BUFFER + EVENT_BUFFER_SIZE;
    let is_full = builder.with_constant(BinaryOp::GreaterEqualUnsigned, next, end.into());
    builder.call_if(is_full, deliver, &[]);
    function
}

fn deliver_function() -> Function {
    let (mut function, []) = new_function("deliver", [], None);
    let mut builder = Builder::at_entry(&mut function);
    let cursor = builder.get(State::Cursor);
    let size = builder.with_constant(BinaryOp::Sub, cursor, EVENT_BUFFER.into());
    let size = builder.convert(size, I64);
    builder.set(State::Cursor, word(EVENT_BUFFER));

    let operations = builder.get(State::Operations);
    let next_tick = builder.with_constant(BinaryOp::Add, operations, OPERATIONS_PER_TICK);
    builder.set(State::NextTick, next_tick);

    let zero = Operand::I64(0);
    ask_host(&mut builder, &[Operand::I32(service::FLUSH), size, zero, zero, zero]);
    function
}
