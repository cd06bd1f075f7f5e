//! Lays out frames on the program's stack.
//!
//! The stack pointer is a last parameter of each function that needs one. So nothing is undone on
//! return, and a path that never touches the frame pays nothing for it.

use super::builder::{Builder, block_ids, instructions, rewrite_instructions};
use super::flow::{CallGraph, Graph, Loops};
use super::support::Support;
use crate::abi::FaultKind;
use crate::ir::*;

const STACK_ALIGN: u32 = 16;
/// Larger than any stack, and small enough that the arithmetic cannot wrap.
const LARGEST_FRAME: u32 = 1 << 30;

pub fn lower(module: &mut Module, support: &Support) {
    // The exports set the stack pointer themselves.
    let roots = support.roots();
    let calls = CallGraph::new(module, &roots);
    let mut takes_stack = calls.spread(module, |id, function| {
        // Every indirect call passes it, since the callee is not known.
        let is_indirect = |it: &Instruction| {
            matches!(it.op, Op::Call { callee: Operand::Reg(_) | Operand::I32(_), .. })
        };
        calls.pointed_to.binary_search(&id).is_ok()
            || function.blocks.iter().any(uses_slot)
            || instructions(function).any(|it| moves_stack(it) || is_indirect(it))
    });
    roots.iter().for_each(|root| takes_stack[root.index()] = false);

    for &id in &calls.bottom_up {
        let function = &mut module.functions[id.index()];
        let borrowed = support.borrowed_frames.get(&id).copied();
        let frame = Frame::new(function, takes_stack[id.index()], borrowed);
        let first_use = first_use_of_frame(function, &takes_stack);
        rewrite_instructions(function, |builder, instruction| {
            frame.lower_instruction(builder, instruction, &takes_stack, support);
        });
        frame.lower_terminators(function);
        if takes_stack[id.index()] {
            frame.add_prologue(function, borrowed, first_use, support);
        }
    }
}

pub fn has_alloca(function: &Function) -> bool {
    instructions(function).any(|it| matches!(it.op, Op::Intrinsic(Intrinsic::Alloca, _)))
}

pub fn moves_stack(instruction: &Instruction) -> bool {
    use Intrinsic::{Alloca, StackRestore, StackSave};
    matches!(instruction.op, Op::Intrinsic(Alloca | StackSave | StackRestore, _))
}

/// Gives up the room of the slots that became registers.
pub fn remove_unused_slots(function: &mut Function) {
    let mut is_used = vec![false; function.slots.len()];
    for block in &function.blocks {
        block.for_each_operand(|operand| {
            if let Operand::Slot(slot) = operand {
                is_used[slot.index()] = true;
            }
        });
    }
    for (slot, _) in function.slots.iter_mut().zip(is_used).filter(|(_, is_used)| !is_used) {
        (slot.size, slot.align) = (0, 1);
    }
}

struct Frame {
    /// The caller's stack pointer.
    incoming: Operand,
    /// This function's, below the frame and anything from `alloca`.
    stack: Operand,
    /// The slots that the workers of a frame share, and those of the running worker alone.
    shared: Area,
    scratch: Area,
    /// For each slot, its base and offset.
    places: Vec<Address>,
}

#[derive(Clone, Copy)]
struct Area {
    base: Operand,
    size: u32,
    align: u32,
}

impl Frame {
    fn new(function: &mut Function, takes_stack: bool, borrowed: Option<SlotId>) -> Frame {
        let [incoming, stack, shared, scratch] =
            [(); 4].map(|()| Operand::Reg(function.new_reg(Type::I32)));
        if takes_stack {
            function.params.extend(incoming.reg());
        }
        // A clone has the same slots as its function, and so the same layout.
        let mut areas = [shared, scratch].map(|base| Area { base, size: 0, align: STACK_ALIGN });
        let place = |slot: &Slot| areas[usize::from(slot.scratch)].add(slot);
        let places = function.slots.iter().map(place).collect();
        let [mut shared, scratch] = areas;
        if borrowed.is_some() {
            shared.size = 0;
        }
        Frame { incoming, stack, shared, scratch, places }
    }

    fn add_prologue(
        &self,
        function: &mut Function,
        borrowed: Option<SlotId>,
        first_use: Option<BlockId>,
        support: &Support,
    ) {
        if let Some(block) = first_use.filter(|_| self.shared.size > 0 || self.scratch.size > 0) {
            let location = function.span.location();
            let mut builder = Builder::at_end(function, block);
            builder.location = location;
            builder.prepend(|builder| check_stack(builder, self.scratch.base, support));
        }
        Builder::at_entry(function).prepend(|builder| {
            let mut top = self.incoming;
            if let Some(record) = borrowed {
                let address = Operand::Reg(builder.function.params[0]);
                let offset = self.places[record.index()].offset;
                let base = builder.with_constant(BinaryOp::Sub, address, offset.into());
                builder.assign(self.shared.base, base);
            } else {
                top = self.shared.reserve(builder, top);
            }
            top = self.scratch.reserve(builder, top);
            builder.assign(self.stack, top);
        });
    }

    fn lower_instruction(
        &self,
        builder: &mut Builder,
        mut instruction: Instruction,
        takes_stack: &[bool],
        support: &Support,
    ) {
        if let Op::Load(_, address) | Op::Store(_, address, _) = &mut instruction.op
            && let Operand::Slot(slot) = address.base
        {
            let place = self.places[slot.index()];
            *address =
                Address { base: place.base, offset: place.offset.saturating_add(address.offset) };
        }
        instruction.op.for_each_operand_mut(|operand| self.lower_operand(builder, operand));
        match &mut instruction.op {
            Op::Call { callee, args, .. } if passes_stack(*callee, takes_stack) => {
                args.push(self.stack)
            }
            Op::Intrinsic(Intrinsic::StackSave, _) => instruction.op = Op::Copy(self.stack),
            Op::Intrinsic(Intrinsic::StackRestore, args) => {
                return builder.assign(self.stack, args[0]);
            }
            Op::Intrinsic(Intrinsic::Alloca, args) => {
                self.allocate(builder, args[0], support);
                instruction.op = Op::Copy(self.stack);
            }
            _ => {}
        }
        builder.keep(instruction);
    }

    fn lower_terminators(&self, function: &mut Function) {
        for block in block_ids(function) {
            let mut builder = Builder::at_end(function, block);
            let mut terminator =
                std::mem::replace(&mut builder.current().terminator, Terminator::Unreachable);
            terminator.for_each_operand_mut(|operand| self.lower_operand(&mut builder, operand));
            builder.end(terminator);
        }
    }

    fn lower_operand(&self, builder: &mut Builder, operand: &mut Operand) {
        if let Operand::Slot(slot) = *operand {
            *operand = match self.places[slot.index()] {
                Address { base, offset: 0 } => base,
                Address { base, offset } => {
                    builder.with_constant(BinaryOp::Add, base, offset.into())
                }
            };
        }
    }

    fn allocate(&self, builder: &mut Builder, size: Operand, support: &Support) {
        let is_absurd =
            builder.with_constant(BinaryOp::GreaterUnsigned, size, LARGEST_FRAME.into());
        support.fault_if(builder, is_absurd, FaultKind::StackOverflow);
        let lowered = builder.binary(BinaryOp::Sub, self.stack, size);
        let aligned = builder.with_constant(BinaryOp::And, lowered, -i64::from(STACK_ALIGN));
        builder.assign(self.stack, aligned);
        check_stack(builder, self.stack, support);
    }
}

impl Area {
    fn add(&mut self, slot: &Slot) -> Address {
        let align = slot.align.clamp(1, LARGEST_FRAME / 2);
        let offset = self.size.next_multiple_of(align);
        self.size = offset.saturating_add(slot.size).min(LARGEST_FRAME);
        self.align = self.align.max(align);
        Address { base: self.base, offset }
    }

    /// Sets the base to the highest place below `top` that fits, and returns it.
    fn reserve(self, builder: &mut Builder, top: Operand) -> Operand {
        let mut base = top;
        if self.size > 0 {
            base = builder.with_constant(
                BinaryOp::Sub,
                top,
                self.size.next_multiple_of(STACK_ALIGN).into(),
            );
        }
        if self.align > STACK_ALIGN {
            base = builder.with_constant(BinaryOp::And, base, -i64::from(self.align));
        }
        builder.assign(self.base, base);
        self.base
    }
}

/// Signed, since a frame that does not fit may reach below address zero.
fn check_stack(builder: &mut Builder, lowest: Operand, support: &Support) {
    let limit = builder.get(State::StackLimit);
    let overflows = builder.binary(BinaryOp::Less, lowest, limit);
    support.fault_if(builder, overflows, FaultKind::StackOverflow);
}

fn passes_stack(callee: Operand, takes_stack: &[bool]) -> bool {
    match callee {
        Operand::Function(id) => takes_stack[id.index()],
        _ => true,
    }
}

pub fn uses_slot(block: &Block) -> bool {
    let mut found = false;
    block.for_each_operand(|operand| found |= matches!(operand, Operand::Slot(_)));
    found
}

/// The latest block, outside loops, that comes before everything which needs room on the stack.
fn first_use_of_frame(function: &Function, takes_stack: &[bool]) -> Option<BlockId> {
    if function.slots.iter().all(|slot| slot.size == 0) {
        return None;
    }
    let needs_room = |id: &BlockId| {
        let block = &function.blocks[id.index()];
        let passes_on = |it: &Instruction| matches!(it.op, Op::Call { callee, .. } if passes_stack(callee, takes_stack));
        uses_slot(block) || block.instructions.iter().any(passes_on)
    };
    let graph = Graph::new(function);
    let users = graph.order.iter().copied().filter(needs_room);
    let block = users.reduce(|first, second| graph.common_dominator(first, second))?;
    let loops = Loops::new(&graph);
    Some(loops.around(block).last().map_or(block, |outermost| graph.dominator(outermost.header)))
}
