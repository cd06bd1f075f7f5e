//! Reports every access to memory, and where each variable lies, for the checks of races and bounds
//! and for the cache model.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Recorder;
use super::recorder::tag;
use crate::abi::{Flavour, Variable, event, support};
use crate::back::builder::{Builder, block_ids, instructions, rewrite_instructions, word};
use crate::back::flow::{Graph, definitions};
use crate::back::frames::{has_alloca, remove_unused_slots};
use crate::ir::*;
use crate::source::FileId;

/// The room after each variable, so that an overrun does not land in the next.
const GAP: u32 = 32;

/// libc's own machinery, which has its own locks, along with whatever it calls in libc.
const UNCHECKED: [&str; 7] =
    ["malloc", "calloc", "realloc", "aligned_alloc", "free", "rand", "srand"];
const UNCHECKED_PREFIXES: [&str; 3] = ["__spanlab_", "__cilkrts_", "pthread_"];

struct Reporter<'a> {
    recorder: Recorder,
    flavour: Flavour,
    gap: u32,
    /// libc's function that looks up a reducer's view, if those calls are to be reported.
    view: Option<Operand>,
    /// How many loads and stores of the program have been reported.
    reported: &'a mut usize,
    variables: &'a mut Vec<Variable>,
    /// The variable of each slot, and of each register that holds an address inside one.
    origins: FxHashMap<Operand, usize>,
}

/// The globals' addresses are left for the encoder to fill in.
pub(super) fn report(
    module: &mut Module,
    program: Range<usize>,
    recorder: Recorder,
    flavour: Flavour,
) -> Vec<Variable> {
    let is_checked = flavour == Flavour::Checked;
    let gap = if is_checked { GAP } else { 0 };
    let view = module.find_function(support::VIEW).filter(|_| !is_checked).map(Operand::Function);
    let (mut variables, mut reported) = (Vec::new(), 0);
    for global in &mut module.globals {
        let (name, location, shape) = (global.name.clone(), global.span.location(), global.shape);
        variables.push(Variable { name, location, place: Some((0, global.size)), shape });
        global.size = global.size.saturating_add(gap);
    }
    let is_unchecked = find_unchecked(module);
    for index in program {
        let mut reporter = Reporter {
            recorder,
            flavour,
            gap,
            view,
            reported: &mut reported,
            variables: &mut variables,
            origins: FxHashMap::default(),
        };
        reporter.report_function(&mut module.functions[index], !is_unchecked[index]);
    }
    variables
}

fn find_unchecked(module: &Module) -> Vec<bool> {
    let is_library = |index: &usize| module.functions[*index].span.file == FileId::LIBRARY;
    let is_listed = |index: &usize| {
        let name = module.functions[*index].name.as_str();
        UNCHECKED.contains(&name)
            || UNCHECKED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    let mut is_unchecked = vec![false; module.functions.len()];
    let mut pending: Vec<_> = (0..module.functions.len()).filter(is_listed).collect();
    while let Some(index) = pending.pop() {
        if !is_library(&index) || std::mem::replace(&mut is_unchecked[index], true) {
            continue;
        }
        for instruction in instructions(&module.functions[index]) {
            if let Op::Call { callee: Operand::Function(callee), .. } = instruction.op {
                pending.push(callee.index());
            }
        }
    }
    is_unchecked
}

impl Reporter<'_> {
    fn report_function(&mut self, function: &mut Function, is_checked: bool) {
        remove_unused_slots(function);
        let slots = self.add_slots(function);
        let has_variables = !slots.is_empty() || has_alloca(function);
        if is_checked {
            let order = Graph::new(function).order;
            let assignments = definitions(function, &order);
            for block in order {
                self.report_block(&mut Builder::at_end(function, block), &assignments);
            }
        }
        self.date_heap_notes(function);
        if has_variables {
            self.report_frame(function, &slots);
        }
    }

    /// Returns the slots that are in memory with their sizes, from the highest address down.
    fn add_slots(&mut self, function: &mut Function) -> Vec<(Operand, u32)> {
        let mut found = Vec::new();
        for (slot, id) in function.slots.iter_mut().zip(0..).filter(|(slot, _)| slot.size > 0) {
            let address = Operand::Slot(SlotId(id));
            self.origins.insert(address, self.variables.len());
            self.variables.push(Variable {
                name: slot.name.clone(),
                location: slot.location,
                place: None,
                shape: slot.shape,
            });
            found.push((slot.scratch, address, slot.size));
            slot.size = slot.size.saturating_add(self.gap);
        }
        found.reverse();
        found.sort_by_key(|&(is_scratch, ..)| is_scratch);
        found.into_iter().map(|(_, address, size)| (address, size)).collect()
    }

    /// A note has no room for a line, so a tick brings it.
    fn date_heap_notes(&self, function: &mut Function) {
        let kinds = [event::ALLOCATE, event::FREE].map(|kind| word(kind.into()));
        rewrite_instructions(function, |builder, instruction| {
            if matches!(&instruction.op, Op::Intrinsic(Intrinsic::Note, args) if kinds.contains(&args[0]))
            {
                self.recorder.tick(builder);
            }
            builder.keep(instruction);
        });
    }

    fn report_frame(&self, function: &mut Function, slots: &[(Operand, u32)]) {
        let bare = |builder: &mut Builder, kind| {
            self.recorder.note(builder, tag(kind, 0), word(0), Operand::I64(0))
        };
        Builder::at_entry(function).prepend(|builder| {
            bare(builder, event::ENTER);
            for &(address, size) in slots {
                let tag = tag(event::VARIABLE, self.origins[&address]);
                self.recorder.note(builder, tag, address, Operand::I64(size.into()));
            }
        });
        for block in block_ids(function) {
            if let Terminator::Return(_) = function.blocks[block.index()].terminator {
                bare(&mut Builder::at_end(function, block), event::LEAVE);
            }
        }
    }

    fn report_block(&mut self, builder: &mut Builder, assignments: &FxHashMap<Reg, u32>) {
        for instruction in builder.take_instructions() {
            builder.location = instruction.location;
            match &instruction.op {
                Op::Load(scalar, address) => {
                    self.access(builder, event::READ, *address, word(scalar.size()))
                }
                Op::Store(scalar, address, _) => {
                    self.access(builder, event::WRITE, *address, word(scalar.size()))
                }
                Op::Call { callee, args, .. } if Some(*callee) == self.view => {
                    let size = builder.convert(args[1], Type::I64);
                    self.recorder.note(builder, tag(event::VIEW, 0), args[0], size);
                }
                Op::Call { args, .. } => {
                    args.iter().for_each(|&argument| self.refresh(builder, argument))
                }
                Op::Intrinsic(Intrinsic::Alloca, args) => {
                    self.allocate(builder, args[0], instruction.result);
                    continue;
                }
                Op::Intrinsic(intrinsic, args) => self.report_intrinsic(builder, *intrinsic, args),
                op => {
                    let is_only_assignment =
                        |reg: &Reg| assignments[reg] == 1 && !builder.function.params.contains(reg);
                    let result = instruction.result.filter(is_only_assignment).map(Operand::Reg);
                    self.origins.extend(result.zip(self.origin_of_result(op)));
                }
            }
            builder.keep(instruction);
        }
    }

    fn report_intrinsic(&mut self, builder: &mut Builder, intrinsic: Intrinsic, args: &[Operand]) {
        let mut access =
            |kind, base, size| self.access(builder, kind, Address { base, offset: 0 }, size);
        match intrinsic {
            Intrinsic::MemoryCopy => {
                access(event::READ, args[1], args[2]);
                access(event::WRITE, args[0], args[2]);
            }
            Intrinsic::MemoryFill => access(event::WRITE, args[0], args[2]),
            Intrinsic::AtomicLoad(scalar) => {
                access(event::ATOMIC_READ, args[0], word(scalar.size()))
            }
            Intrinsic::AtomicUpdate(_, scalar) | Intrinsic::AtomicCompareExchange(scalar) => {
                access(event::ATOMIC_WRITE, args[0], word(scalar.size()));
            }
            _ => {}
        }
    }

    fn access(&mut self, builder: &mut Builder, kind: u8, address: Address, size: Operand) {
        if is_scratch(builder.function, address.base) {
            return;
        }
        // Inside libc, an access belongs to the line that made the call.
        let line = match builder.location {
            known if known.is_known() => word(known.pack()),
            _ => builder.get(State::Line),
        };
        let widen = UnaryOp::Convert { to: Type::I64, signed: false };
        let [line, size] =
            [line, size].map(|half| builder.value(Type::I64, Op::Unary(widen, half)));
        let high = builder.with_constant(BinaryOp::ShiftLeft, line, 32);
        let both = builder.binary(BinaryOp::Or, high, size);
        let first = builder.with_constant(BinaryOp::Add, address.base, address.offset.into());
        *self.reported += 1;
        let site = match self.flavour {
            Flavour::Checked => self.origin(address.base).map_or(0, |variable| variable + 1),
            _ => *self.reported,
        };
        self.recorder.note(builder, tag(kind, site), first, both);
    }

    /// A real run gives each spawn its own arguments, on the stack of the worker that makes it.
    fn refresh(&self, builder: &mut Builder, argument: Operand) {
        if let Operand::Slot(slot) = argument
            && is_scratch(builder.function, argument)
        {
            let size = builder.function.slots[slot.index()].size - self.gap;
            self.recorder.note(builder, tag(event::FRESH, 0), argument, Operand::I64(size.into()));
        }
    }

    fn allocate(&mut self, builder: &mut Builder, size: Operand, result: Option<Reg>) {
        let padded = builder.with_constant(BinaryOp::Add, size, self.gap.into());
        let address = builder.value(Type::I32, Op::Intrinsic(Intrinsic::Alloca, vec![padded]));
        builder.emit(result, Op::Copy(address));
        let size = builder.convert(size, Type::I64);
        self.recorder.note(builder, tag(event::VARIABLE, self.variables.len()), address, size);
        self.variables.push(Variable {
            name: String::new(),
            location: builder.location,
            place: None,
            shape: Default::default(),
        });
    }

    fn origin(&self, operand: Operand) -> Option<usize> {
        match operand {
            Operand::Global(global) => Some(global.index()),
            _ => self.origins.get(&operand).copied(),
        }
    }

    /// Knowing it catches an index so far out that it lands in another variable.
    fn origin_of_result(&self, op: &Op) -> Option<usize> {
        match *op {
            Op::Copy(value) => self.origin(value),
            Op::Binary(BinaryOp::Add, left, right) => self.origin(left).xor(self.origin(right)),
            Op::Binary(BinaryOp::Sub, left, right) if self.origin(right).is_none() => {
                self.origin(left)
            }
            _ => None,
        }
    }
}

fn is_scratch(function: &Function, operand: Operand) -> bool {
    matches!(operand, Operand::Slot(slot) if function.slots[slot.index()].scratch)
}
