//! Encodes one function.

mod branches;
mod vectors;

use wasm_encoder::{BlockType, BranchHint, Instruction as Wasm};

use super::locals::Locals;
use super::structure::{Scope, Structure};
use super::{Symbols, opcodes, reducible};
use crate::ir::*;

pub struct Body {
    pub code: wasm_encoder::Function,
    pub hints: Vec<BranchHint>,
}

struct Encoder<'a> {
    function: &'a Function,
    symbols: &'a mut Symbols,
    structure: &'a Structure,
    locals: Locals,
    /// The open scopes, outermost first.
    scopes: Vec<Scope>,
    position: usize,
    bytes: Vec<u8>,
    /// If the last instruction set a register: that register, and where in `bytes` it begins.
    just_set: Option<(Reg, usize)>,
    /// The offsets in `bytes` of branches, and whether each is likely to be taken.
    hints: Vec<(usize, bool)>,
}

pub fn encode(function: &mut Function, symbols: &mut Symbols) -> Body {
    let graph = reducible::make_reducible(function);
    let structure = Structure::new(function, &graph);
    let mut encoder = Encoder {
        locals: Locals::new(function, &graph, &structure.order),
        function,
        symbols,
        structure: &structure,
        scopes: Vec::new(),
        position: 0,
        bytes: Vec::new(),
        just_set: None,
        hints: Vec::new(),
    };
    for (position, block) in structure.order.iter().enumerate() {
        encoder.position = position;
        encoder.block(&function.blocks[block.index()]);
    }
    encoder.finish()
}

impl Encoder<'_> {
    fn finish(mut self) -> Body {
        self.emit(Wasm::Unreachable);
        self.emit(Wasm::End);
        let mut code = wasm_encoder::Function::new_with_locals_types(self.locals.declared);
        let start = code.byte_len();
        code.raw(self.bytes);
        let hint = |(offset, is_likely): (usize, bool)| BranchHint {
            branch_func_offset: (start + offset) as u32,
            branch_hint_value: is_likely.into(),
        };
        Body { code, hints: self.hints.into_iter().map(hint).collect() }
    }

    fn block(&mut self, block: &Block) {
        for &scope in self.structure.opens[self.position].iter().rev() {
            self.emit(if scope.is_loop {
                Wasm::Loop(BlockType::Empty)
            } else {
                Wasm::Block(BlockType::Empty)
            });
            self.scopes.push(scope);
        }
        self.just_set = None;
        self.locals.enter(self.position, block);
        for instruction in &block.instructions {
            self.instruction(instruction);
        }
        self.terminator(&block.terminator);
        block.terminator.for_each_reg(|reg| self.release(reg));
        self.locals.leave(self.position);
        while self.scopes.pop_if(|scope| scope.end == self.position + 1).is_some() {
            self.emit(Wasm::End);
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let has_value = self.operation(&instruction.op);
        instruction.op.for_each_reg(|reg| self.release(reg));
        match instruction.result {
            Some(reg) if has_value => {
                let (index, start) = (self.local(reg), self.bytes.len());
                self.emit(Wasm::LocalSet(index));
                self.just_set = Some((reg, start));
            }
            None if has_value => self.emit(Wasm::Drop),
            _ => {}
        }
        instruction.result.into_iter().for_each(|reg| self.release(reg));
    }

    /// True if it leaves a value.
    fn operation(&mut self, op: &Op) -> bool {
        match op {
            Op::Copy(value) => self.push(*value),
            Op::Unary(op, value) => {
                self.push(*value);
                self.emit(opcodes::unary(*op, self.function.type_of(*value)));
            }
            Op::Binary(op, left, right) => {
                self.push_all(&[*left, *right]);
                self.emit(opcodes::binary(*op, self.function.type_of(*left)));
            }
            Op::Load(scalar, address) => {
                self.push(address.base);
                self.emit(opcodes::load(*scalar, address.offset));
            }
            Op::Store(scalar, address, value) => {
                self.push(address.base);
                self.push_stored(*scalar, *value);
                self.emit(opcodes::store(*scalar, address.offset));
                return false;
            }
            Op::Call { callee, args, returns } => {
                self.call(*callee, args, *returns);
                return returns.is_some();
            }
            Op::Intrinsic(Intrinsic::Internal(internal), args) => {
                return self.internal(*internal, args);
            }
            Op::Intrinsic(Intrinsic::Vector(op), args) => self.vector(*op, args),
            Op::Intrinsic(intrinsic, args) => return self.intrinsic(*intrinsic, args),
        }
        true
    }

    fn call(&mut self, callee: Operand, args: &[Operand], returns: Option<Type>) {
        self.push_all(args);
        if let Operand::Function(id) = callee {
            return self.emit(Wasm::Call(self.symbols.function_indices[id.index()]));
        }
        self.push(callee);
        let params = args.iter().map(|&argument| self.function.type_of(argument)).collect();
        let type_index = self.symbols.types.index(params, returns);
        self.emit(Wasm::CallIndirect { type_index, table_index: 0 });
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Operand]) -> bool {
        let (scalar, code) = match intrinsic {
            Intrinsic::MemoryCopy | Intrinsic::MemoryFill => {
                self.push_all(args);
                self.emit(match intrinsic {
                    Intrinsic::MemoryCopy => Wasm::MemoryCopy { src_mem: 0, dst_mem: 0 },
                    _ => Wasm::MemoryFill(0),
                });
                return false;
            }
            Intrinsic::AtomicLoad(scalar) => (scalar, opcodes::atomic_load(scalar)),
            Intrinsic::AtomicUpdate(op, scalar) => (scalar, opcodes::atomic_update(op, scalar)),
            Intrinsic::AtomicCompareExchange(scalar) => (scalar, opcodes::compare_exchange(scalar)),
            other => unreachable!("{other:?} is lowered before encoding"),
        };
        debug_assert!(self.symbols.flavour.is_parallel(), "only workers need atomics");
        self.push(args[0]);
        args[1..].iter().for_each(|&value| self.push_stored(scalar, value));
        self.emit(code);
        // Atomics zero-extend what they read, and read all 8 bytes of a pointer.
        match scalar {
            Scalar::I8 => self.emit(Wasm::I32Extend8S),
            Scalar::I16 => self.emit(Wasm::I32Extend16S),
            Scalar::Pointer => self.emit(Wasm::I32WrapI64),
            _ => {}
        }
        true
    }

    fn internal(&mut self, internal: Internal, args: &[Operand]) -> bool {
        match internal {
            Internal::Get(state) => {
                self.emit(Wasm::GlobalGet(state as u32));
                return true;
            }
            Internal::Set(state) => {
                self.push(args[0]);
                self.emit(Wasm::GlobalSet(state as u32));
            }
            Internal::Import(import) => {
                self.push_all(args);
                self.emit(Wasm::Call(import as u32));
                return import.signature().1.is_some();
            }
            Internal::CallIf | Internal::LeaveIf => {
                self.push(args[0]);
                self.hints.push((self.bytes.len(), false));
                self.emit(Wasm::If(BlockType::Empty));
                self.call(args[1], &args[2..], None);
                if matches!(internal, Internal::LeaveIf) {
                    self.emit(Wasm::Unreachable);
                }
                self.emit(Wasm::End);
            }
            Internal::LoadSplat(lane, offset) => {
                self.push(args[0]);
                self.emit(opcodes::load_splat(lane, offset));
                return true;
            }
            Internal::Unlikely => {}
            Internal::WriteData => {
                for data_index in 0..self.symbols.data.segments.len() {
                    let segment = &self.symbols.data.segments[data_index];
                    let args = [segment.address as i32, 0, segment.bytes.len() as i32];
                    self.push_all(&args.map(Operand::I32));
                    self.emit(Wasm::MemoryInit { mem: 0, data_index: data_index as u32 });
                }
            }
        }
        false
    }

    fn push(&mut self, operand: Operand) {
        let code = match operand {
            // The value can stay on the stack.
            Operand::Reg(reg) if let Some((_, start)) = self.just_set.take_if(|it| it.0 == reg) => {
                self.bytes.truncate(start);
                if self.locals.is_last_mention(reg) {
                    return;
                }
                Wasm::LocalTee(self.local(reg))
            }
            Operand::Reg(reg) => Wasm::LocalGet(self.local(reg)),
            Operand::I32(value) => Wasm::I32Const(value),
            Operand::I64(value) => Wasm::I64Const(value),
            Operand::F32(bits) => Wasm::F32Const(f32::from_bits(bits).into()),
            Operand::F64(bits) => Wasm::F64Const(f64::from_bits(bits).into()),
            Operand::ZeroVector => Wasm::V128Const(0),
            address => {
                Wasm::I32Const(self.symbols.data.address_of(address, &self.symbols.pointed_to))
            }
        };
        self.emit(code);
    }

    fn push_all(&mut self, operands: &[Operand]) {
        operands.iter().for_each(|&operand| self.push(operand));
    }

    fn push_stored(&mut self, scalar: Scalar, value: Operand) {
        self.push(value);
        if scalar == Scalar::Pointer {
            self.emit(Wasm::I64ExtendI32S);
        }
    }

    fn local(&mut self, reg: Reg) -> u32 {
        self.locals.index(reg, self.function.regs[reg.index()])
    }

    fn release(&mut self, reg: Reg) {
        self.locals.release(reg, self.function.regs[reg.index()]);
    }

    fn emit(&mut self, instruction: Wasm) {
        self.just_set = None;
        wasm_encoder::Encode::encode(&instruction, &mut self.bytes);
    }
}
