//! Appends instructions and blocks to a function.

use crate::ir::*;
use crate::source::{Location, Span};

pub struct Builder<'f> {
    pub function: &'f mut Function,
    pub block: BlockId,
    pub location: Location,
}

/// A function with an empty entry block, and the operands of its parameters.
pub fn new_function<const N: usize>(
    name: &str,
    params: [Type; N],
    result: Option<Type>,
) -> (Function, [Operand; N]) {
    let regs: [Reg; N] = std::array::from_fn(|index| Reg(index as u32));
    let function = Function {
        name: name.to_owned(),
        linkage: Linkage::Private,
        span: Span::default(),
        params: regs.to_vec(),
        integer_params: Vec::new(),
        result,
        regs: params.to_vec(),
        slots: Vec::new(),
        blocks: vec![empty_block(Terminator::Return(None), Location::NONE)],
    };
    (function, regs.map(Operand::Reg))
}

pub fn add_function(module: &mut Module, function: Function) -> FunctionId {
    module.functions.push(function);
    FunctionId(module.functions.len() as u32 - 1)
}

pub fn empty_block(terminator: Terminator, location: Location) -> Block {
    Block { instructions: Vec::new(), terminator, location }
}

pub fn block_ids(function: &Function) -> impl Iterator<Item = BlockId> + use<> {
    (0..function.blocks.len() as u32).map(BlockId)
}

pub fn instructions(function: &Function) -> impl Iterator<Item = &Instruction> {
    function.blocks.iter().flat_map(|block| &block.instructions)
}

/// Hands each instruction to `rewrite`, which emits whatever takes its place in the same block.
pub fn rewrite_instructions(
    function: &mut Function,
    mut rewrite: impl FnMut(&mut Builder, Instruction),
) {
    for block in block_ids(function) {
        let mut builder = Builder::at_end(function, block);
        for instruction in builder.take_instructions() {
            builder.location = instruction.location;
            rewrite(&mut builder, instruction);
        }
    }
}

impl<'f> Builder<'f> {
    pub fn at_end(function: &'f mut Function, block: BlockId) -> Builder<'f> {
        let location = function.blocks[block.index()].location;
        Builder { function, block, location }
    }

    pub fn at_entry(function: &'f mut Function) -> Builder<'f> {
        Builder::at_end(function, BlockId(0))
    }

    pub fn current(&mut self) -> &mut Block {
        &mut self.function.blocks[self.block.index()]
    }

    /// Empties the block, keeping room for as much again.
    pub fn take_instructions(&mut self) -> Vec<Instruction> {
        let instructions = &mut self.current().instructions;
        std::mem::replace(instructions, Vec::with_capacity(instructions.len()))
    }

    /// Puts what `emit` emits before the block's instructions.
    pub fn prepend(&mut self, emit: impl FnOnce(&mut Self)) {
        let rest = self.take_instructions();
        emit(self);
        self.current().instructions.extend(rest);
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.add_block(empty_block(Terminator::Unreachable, self.location))
    }

    pub fn end(&mut self, terminator: Terminator) {
        self.current().terminator = terminator;
    }

    /// Emits `if (condition) { then }`, and goes on after it. `then` may end its block otherwise.
    pub fn when(&mut self, condition: Operand, then: impl FnOnce(&mut Self)) {
        let (taken, after) = (self.new_block(), self.new_block());
        let branch = Terminator::Branch { condition, then: taken, otherwise: after };
        let ending = std::mem::replace(&mut self.current().terminator, branch);
        self.block = taken;
        self.end(Terminator::Jump(after));
        then(self);
        self.block = after;
        self.end(ending);
    }

    pub fn keep(&mut self, instruction: Instruction) {
        self.current().instructions.push(instruction);
    }

    pub fn emit(&mut self, result: Option<Reg>, op: Op) {
        self.keep(Instruction { result, op, location: self.location });
    }

    pub fn value(&mut self, ty: Type, op: Op) -> Operand {
        let result = self.function.new_reg(ty);
        self.emit(Some(result), op);
        Operand::Reg(result)
    }

    pub fn assign(&mut self, variable: Operand, value: Operand) {
        self.emit(variable.reg(), Op::Copy(value));
    }

    pub fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        let ty = if op.is_comparison() { Type::I32 } else { self.function.type_of(left) };
        self.value(ty, Op::Binary(op, left, right))
    }

    /// `left op constant`, with the constant in the type of `left`.
    pub fn with_constant(&mut self, op: BinaryOp, left: Operand, constant: i64) -> Operand {
        let right = self.function.type_of(left).constant(constant);
        self.binary(op, left, right)
    }

    pub fn convert(&mut self, value: Operand, to: Type) -> Operand {
        if self.function.type_of(value) == to {
            return value;
        }
        self.value(to, Op::Unary(UnaryOp::Convert { to, signed: true }, value))
    }

    pub fn load(&mut self, scalar: Scalar, base: Operand, offset: u32) -> Operand {
        self.value(scalar.ty(), Op::Load(scalar, Address { base, offset }))
    }

    pub fn store(&mut self, scalar: Scalar, base: Operand, offset: u32, value: Operand) {
        self.emit(None, Op::Store(scalar, Address { base, offset }, value));
    }

    pub fn call(&mut self, callee: FunctionId, args: &[Operand]) {
        self.emit(None, call_op(callee, args, None));
    }

    pub fn call_value(&mut self, ty: Type, callee: FunctionId, args: &[Operand]) -> Operand {
        self.value(ty, call_op(callee, args, Some(ty)))
    }

    pub fn call_if(&mut self, condition: Operand, callee: FunctionId, args: &[Operand]) {
        let operands = [&[condition, Operand::Function(callee)], args].concat();
        self.internal(Internal::CallIf, &operands);
    }

    pub fn internal(&mut self, internal: Internal, args: &[Operand]) {
        self.emit(None, internal_op(internal, args));
    }

    pub fn import_value(&mut self, import: Import, args: &[Operand]) -> Operand {
        let ty = import.signature().1.expect("the import has a result");
        self.value(ty, internal_op(Internal::Import(import), args))
    }

    pub fn get(&mut self, state: State) -> Operand {
        self.value(state.ty(), internal_op(Internal::Get(state), &[]))
    }

    pub fn set(&mut self, state: State, value: Operand) {
        self.internal(Internal::Set(state), &[value]);
    }

    pub fn stack_pointer(&mut self) -> Operand {
        self.value(Type::I32, Op::Intrinsic(Intrinsic::StackSave, Vec::new()))
    }

    pub fn set_stack_pointer(&mut self, stack: Operand) {
        self.emit(None, Op::Intrinsic(Intrinsic::StackRestore, vec![stack]));
    }
}

/// An `I32` with the bits of an address, tag or packed location.
pub fn word(value: u32) -> Operand {
    Operand::I32(value as i32)
}

pub fn call_op(callee: FunctionId, args: &[Operand], returns: Option<Type>) -> Op {
    Op::Call { callee: Operand::Function(callee), args: args.to_vec(), returns }
}

pub fn vector_op(op: VectorOp, args: &[Operand]) -> Op {
    Op::Intrinsic(Intrinsic::Vector(op), args.to_vec())
}

pub fn internal_op(internal: Internal, args: &[Operand]) -> Op {
    Op::Intrinsic(Intrinsic::Internal(internal), args.to_vec())
}
