//! Encodes the ways out of a block.

use wasm_encoder::Instruction as Wasm;

use super::Encoder;
use crate::back::wasm::opcodes;
use crate::back::wasm::structure::Scope;
use crate::ir::*;

/// A `br_table` may have this many entries for each case before comparisons take its place.
const SPARSEST_TABLE: i128 = 8;
/// Browsers refuse longer tables.
const LONGEST_TABLE: i128 = 60_000;

impl Encoder<'_> {
    pub(super) fn terminator(&mut self, terminator: &Terminator) {
        match *terminator {
            Terminator::Jump(target) => self.jump(target),
            Terminator::Branch { condition, then, otherwise } => {
                self.branch(condition, then, otherwise)
            }
            Terminator::Switch { value, ref cases, default } => self.switch(value, cases, default),
            Terminator::Return(value) => {
                // C lets a function fall off its end, as long as nobody uses the value.
                let zero = self.function.result.map(Type::zero);
                self.push_all(value.or(zero).as_slice());
                self.emit(Wasm::Return);
            }
            Terminator::Unreachable => self.emit(Wasm::Unreachable),
            _ => unreachable!("tasks are lowered before encoding"),
        }
    }

    fn jump(&mut self, target: BlockId) {
        if !self.is_next(target) {
            self.emit(Wasm::Br(self.depth(target)));
        }
    }

    fn branch(&mut self, condition: Operand, mut taken: BlockId, mut other: BlockId) {
        if taken != other {
            self.push(condition);
            if self.is_next(taken) {
                self.emit(Wasm::I32Eqz);
                std::mem::swap(&mut taken, &mut other);
            }
            if self.is_unlikely(taken) != self.is_unlikely(other) {
                self.hints.push((self.bytes.len(), self.is_unlikely(other)));
            }
            self.emit(Wasm::BrIf(self.depth(taken)));
        }
        self.jump(other);
    }

    fn switch(&mut self, value: Operand, cases: &[(i64, BlockId)], default: BlockId) {
        let ty = self.function.type_of(value);
        let values = || cases.iter().map(|&(value, _)| value);
        let (lowest, highest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        let length = i128::from(highest) - i128::from(lowest) + 1;
        if ty == Type::I32 && length <= (SPARSEST_TABLE * cases.len() as i128).min(LONGEST_TABLE) {
            let mut depths = vec![self.depth(default); length as usize];
            for &(case, target) in cases {
                depths[(case - lowest) as usize] = self.depth(target);
            }
            self.push_all(&[value, Operand::I32(lowest as i32)]);
            self.emit(Wasm::I32Sub);
            return self.emit(Wasm::BrTable(depths.into(), self.depth(default)));
        }
        // The value is read once for each case, so it must be in its local.
        self.just_set = None;
        for &(case, target) in cases {
            self.push_all(&[value, ty.constant(case)]);
            self.emit(opcodes::binary(BinaryOp::Equal, ty));
            self.emit(Wasm::BrIf(self.depth(target)));
        }
        self.jump(default);
    }

    fn is_next(&self, target: BlockId) -> bool {
        self.structure.position(target) == self.position + 1
    }

    fn is_unlikely(&self, target: BlockId) -> bool {
        let first = self.function.blocks[target.index()].instructions.first();
        first.is_some_and(|it| it.op.is_internal(Internal::Unlikely))
    }

    /// The label of the scope that a branch to `target` leaves or repeats.
    fn depth(&self, target: BlockId) -> u32 {
        let target = self.structure.position(target);
        let leads_there =
            |scope: &Scope| target == if scope.is_loop { scope.start } else { scope.end };
        self.scopes.iter().rev().position(leads_there).expect("every edge has a scope") as u32
    }
}
