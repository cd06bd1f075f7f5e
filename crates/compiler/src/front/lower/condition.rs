//! Expressions that choose between paths.

use super::function::Lowering;
use crate::front::tree::{ExprId, ExprKind};
use crate::ir::{BinaryOp, BlockId, Op, Operand, Reg, Terminator, Type};

impl Lowering<'_, '_> {
    /// Jumps on a condition without ever making it a 0 or a 1.
    pub fn branch(&mut self, mut condition: ExprId, mut then: BlockId, mut otherwise: BlockId) {
        while let ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right) =
            self.unit[condition].kind
            && self.unit[right].as_integer() == Some(0)
            && self.unit[left].ty.register() == Type::I32
        {
            condition = left;
            if op == BinaryOp::Equal {
                std::mem::swap(&mut then, &mut otherwise);
            }
        }
        if let ExprKind::Logical { is_and, ref operands } = self.unit[condition].kind {
            for &operand in operands.iter().take(operands.len() - 1) {
                let next = self.builder.new_block();
                let (yes, no) = if is_and { (next, otherwise) } else { (then, next) };
                self.branch(operand, yes, no);
                self.builder.start(next);
            }
            return self.branch(operands[operands.len() - 1], then, otherwise);
        }
        self.builder.location = self.unit[condition].span.location();
        let terminator = match self.value(condition) {
            Operand::I32(0) => Terminator::Jump(otherwise),
            condition @ Operand::Reg(_) => Terminator::Branch { condition, then, otherwise },
            _ => Terminator::Jump(then),
        };
        self.builder.terminate(terminator);
    }

    pub fn logical_value(&mut self, condition: ExprId) -> Operand {
        let result = self.builder.function.new_reg(Type::I32);
        let [yes, no, end] = [(); 3].map(|()| self.builder.new_block());
        self.branch(condition, yes, no);
        for (block, value) in [(yes, 1), (no, 0)] {
            self.builder.start(block);
            self.builder.push(Some(result), Op::Copy(Operand::I32(value)));
            self.builder.terminate(Terminator::Jump(end));
        }
        self.builder.start(end);
        Operand::Reg(result)
    }

    /// A whole chain `a ? b : c ? d : e`.
    pub fn conditional(&mut self, mut id: ExprId, is_wanted: bool) -> Operand {
        let ty = &self.unit[id].ty;
        let has_result = is_wanted && !ty.is_void();
        let result = has_result.then(|| self.builder.function.new_reg(ty.register()));
        let end = self.builder.new_block();
        while let ExprKind::Conditional { condition, then, otherwise } = self.unit[id].kind {
            let (yes, no) = (self.builder.new_block(), self.builder.new_block());
            self.branch(condition, yes, no);
            self.builder.start(yes);
            self.arm(then, result);
            self.builder.terminate(Terminator::Jump(end));
            self.builder.start(no);
            id = otherwise;
        }
        self.arm(id, result);
        self.builder.start(end);
        result.map_or(Operand::I32(0), Operand::Reg)
    }

    fn arm(&mut self, id: ExprId, result: Option<Reg>) {
        if result.is_none() {
            return self.effect(id);
        }
        let value = self.value(id);
        self.builder.push(result, Op::Copy(value));
    }
}
