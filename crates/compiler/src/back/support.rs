//! The small functions that every program gets: its entry points, and its ways out to the host.

use rustc_hash::FxHashMap;

use super::atomics::{is_atomic, without_atomics};
use super::builder::{Builder, add_function, call_op, internal_op, new_function};
use super::builder::{rewrite_instructions, word};
use super::instrument::Recorder;
use crate::abi::{self, FaultKind, Flavour, event, service};
use crate::ir::Type::{I32, I64};
use crate::ir::*;

pub struct Support {
    pub flavour: Flavour,
    pub exports: Vec<Export>,
    /// Present in the flavours that have events.
    pub recorder: Option<Recorder>,
    /// The resume clones. Each takes the address of this slot in the frame that it goes on with.
    pub borrowed_frames: FxHashMap<FunctionId, SlotId>,
    host_call: FunctionId,
    fault: FunctionId,
}

pub struct Export {
    pub name: String,
    pub function: FunctionId,
}

impl Support {
    pub fn add_to(module: &mut Module, flavour: Flavour, main: FunctionId) -> Support {
        let recorder = flavour.has_events().then(|| Recorder::add_to(module, flavour));
        let flush = recorder.and_then(|recorder| recorder.flush);
        let host_call = add_function(module, host_call_function(flush));
        let fault = add_function(module, fault_function(host_call));
        let mut exports = Vec::new();
        exports.extend(flush.map(|function| Export { name: "flush".to_owned(), function }));
        let borrowed_frames = FxHashMap::default();
        let mut support = Support { flavour, exports, recorder, borrowed_frames, host_call, fault };

        let (mut init, []) = new_function("init", [], None);
        Builder::at_entry(&mut init).internal(Internal::WriteData, &[]);
        support.export(module, init);
        support.export(module, support.start_function(main));
        support
    }

    pub fn export(&mut self, module: &mut Module, function: Function) {
        let name = function.name.clone();
        self.exports.push(Export { name, function: add_function(module, function) });
    }

    /// The functions through which a program is entered.
    pub fn roots(&self) -> Vec<FunctionId> {
        self.exports.iter().map(|export| export.function).collect()
    }

    /// Emits a check that ends the program at the builder's line.
    pub fn fault_if(&self, builder: &mut Builder, condition: Operand, kind: FaultKind) {
        let (kind, location) = (word(kind as u32), word(builder.location.pack()));
        // Only here are there checks in loops that call nothing else. Elsewhere size matters more.
        let call =
            if self.flavour == Flavour::Guarded { Internal::LeaveIf } else { Internal::CallIf };
        builder.internal(call, &[condition, Operand::Function(self.fault), kind, location]);
    }

    /// Replaces the intrinsics whose meaning depends on the flavour.
    pub fn lower_intrinsics(&self, function: &mut Function, has_views: bool) {
        if self.flavour == Flavour::Checked && function.name == abi::support::IS_CHECKED {
            Builder::at_entry(function).end(Terminator::Return(Some(Operand::I32(1))));
        }
        let state_or_zero = |state: State, is_kept: bool| match is_kept {
            true => internal_op(Internal::Get(state), &[]),
            false => Op::Copy(Operand::I32(0)),
        };
        rewrite_instructions(function, |builder, instruction| {
            let Op::Intrinsic(intrinsic, args) = &instruction.op else {
                return builder.keep(instruction);
            };
            let result = instruction.result;
            match (intrinsic, self.recorder) {
                (Intrinsic::HostCall, _) => {
                    builder.emit(result, call_op(self.host_call, args, Some(I64)))
                }
                (Intrinsic::HostMath, _) => {
                    builder.emit(result, internal_op(Internal::Import(Import::Math), args));
                }
                (Intrinsic::WorkerNumber, _) => {
                    builder.emit(result, state_or_zero(State::Worker, self.flavour.is_parallel()))
                }
                (Intrinsic::Views, _) => {
                    builder.emit(result, state_or_zero(State::Views, has_views))
                }
                (Intrinsic::SetViews, _) => builder.set(State::Views, args[0]),
                (Intrinsic::Note, Some(recorder)) => {
                    recorder.note(builder, args[0], args[1], args[2])
                }
                (Intrinsic::Mark, Some(recorder)) => recorder.totals_and(builder, event::MARK),
                (Intrinsic::Note | Intrinsic::Mark, None) => {}
                _ if !self.flavour.is_parallel() && is_atomic(*intrinsic) => {
                    without_atomics(builder, *intrinsic, args, result);
                }
                _ => builder.keep(instruction),
            }
        });
    }

    fn start_function(&self, main: FunctionId) -> Function {
        let (mut function, [top, limit, argc, argv]) = new_function("start", [I32; 4], Some(I32));
        let mut builder = Builder::at_entry(&mut function);
        builder.set_stack_pointer(top);
        if !self.flavour.is_parallel() {
            builder.set(State::StackLimit, limit);
            builder.set(State::Cursor, word(abi::EVENT_BUFFER));
        }
        if let Some(recorder) = self.recorder {
            recorder.tick(&mut builder);
        }
        let status = builder.call_value(I32, main, &[argc, argv]);
        if let Some(recorder) = self.recorder {
            recorder.totals_and(&mut builder, event::END);
            recorder.deliver(&mut builder);
        }
        builder.end(Terminator::Return(Some(status)));
        function
    }
}

pub fn library_function(module: &Module, name: &str) -> FunctionId {
    module.find_function(name).expect("the linker keeps the back end's support functions")
}

/// Events go out first, so that the host sees everything in the order in which it happened.
fn host_call_function(flush: Option<FunctionId>) -> Function {
    let (mut function, args) = new_function("host_call", [I32, I64, I64, I64, I64], Some(I64));
    let mut builder = Builder::at_entry(&mut function);
    if let Some(flush) = flush {
        builder.call(flush, &[]);
    }
    let answer = ask_host(&mut builder, &args);
    builder.end(Terminator::Return(Some(answer)));
    function
}

/// Calls the host, and traps if it answers `HALT`.
pub fn ask_host(builder: &mut Builder, args: &[Operand; 5]) -> Operand {
    let answer = builder.import_value(Import::Call, args);
    let is_halt = builder.with_constant(BinaryOp::Equal, answer, abi::HALT);
    builder.when(is_halt, |builder| builder.end(Terminator::Unreachable));
    answer
}

fn fault_function(host_call: FunctionId) -> Function {
    let (mut function, args) = new_function("fault", [I32, I32], None);
    let mut builder = Builder::at_entry(&mut function);
    let [kind, location] = args.map(|argument| builder.convert(argument, I64));
    let zero = Operand::I64(0);
    builder.call_value(I64, host_call, &[Operand::I32(service::FAULT), kind, location, zero, zero]);
    builder.end(Terminator::Unreachable);
    function
}
