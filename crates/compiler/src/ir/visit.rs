//! Uniform access to the operands and edges of the IR.

use super::{Block, BlockId, Op, Operand, Reg, Terminator};

/// Shared by the `&` and `&mut` visitors, which differ only in what they borrow.
macro_rules! visit_op_operands {
    ($op:expr, $visit:ident, $($borrow:tt)+) => {
        match $op {
            Op::Copy(value) | Op::Unary(_, value) => $visit(value),
            Op::Binary(_, left, right) => {
                $visit(left);
                $visit(right);
            }
            Op::Load(_, address) => $visit($($borrow)+ address.base),
            Op::Store(_, address, value) => {
                $visit($($borrow)+ address.base);
                $visit(value);
            }
            Op::Call { callee, args, .. } => {
                $visit(callee);
                args.into_iter().for_each($visit);
            }
            Op::Intrinsic(_, args) => args.into_iter().for_each($visit),
        }
    };
}

macro_rules! visit_terminator_operands {
    ($terminator:expr, $visit:ident) => {
        match $terminator {
            Terminator::Branch { condition: value, .. }
            | Terminator::Switch { value, .. }
            | Terminator::Return(Some(value)) => $visit(value),
            Terminator::ParallelFor { count, grain, .. } => {
                $visit(count);
                grain.into_iter().for_each($visit);
            }
            _ => {}
        }
    };
}

macro_rules! visit_successors {
    ($terminator:expr, $visit:ident) => {
        match $terminator {
            Terminator::Jump(next) | Terminator::Reattach(next) | Terminator::Sync { next, .. } => {
                $visit(next)
            }
            Terminator::Branch { then: first, otherwise: second, .. }
            | Terminator::Detach { child: first, continuation: second, .. }
            | Terminator::ParallelFor { body: first, next: second, .. } => {
                $visit(first);
                $visit(second);
            }
            Terminator::Switch { cases, default, .. } => {
                cases.into_iter().for_each(|(_, target)| $visit(target));
                $visit(default);
            }
            Terminator::Return(_) | Terminator::Unreachable => {}
        }
    };
}

impl Op {
    pub fn for_each_operand(&self, mut visit: impl FnMut(&Operand)) {
        visit_op_operands!(self, visit, &)
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        visit_op_operands!(self, visit, &mut)
    }

    pub fn for_each_reg(&self, mut visit: impl FnMut(Reg)) {
        self.for_each_operand(|operand| operand.reg().into_iter().for_each(&mut visit));
    }
}

impl Terminator {
    pub fn for_each_operand(&self, mut visit: impl FnMut(&Operand)) {
        visit_terminator_operands!(self, visit)
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        visit_terminator_operands!(self, visit)
    }

    pub fn for_each_reg(&self, mut visit: impl FnMut(Reg)) {
        self.for_each_operand(|operand| operand.reg().into_iter().for_each(&mut visit));
    }

    pub fn for_each_successor(&self, mut visit: impl FnMut(&BlockId)) {
        visit_successors!(self, visit)
    }

    pub fn for_each_successor_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        visit_successors!(self, visit)
    }

    /// Makes every edge that leads to `old` lead to `new`.
    pub fn redirect(&mut self, old: BlockId, new: BlockId) {
        self.for_each_successor_mut(|successor| {
            if *successor == old {
                *successor = new;
            }
        });
    }

    pub fn successors(&self) -> Vec<BlockId> {
        let mut successors = Vec::new();
        self.for_each_successor(|&successor| successors.push(successor));
        successors
    }
}

impl Block {
    pub fn for_each_operand(&self, mut visit: impl FnMut(&Operand)) {
        for instruction in &self.instructions {
            instruction.op.for_each_operand(&mut visit);
        }
        self.terminator.for_each_operand(visit);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for instruction in &mut self.instructions {
            instruction.op.for_each_operand_mut(&mut visit);
        }
        self.terminator.for_each_operand_mut(visit);
    }

    /// Renames every register that the block reads or sets.
    pub fn rename_regs(&mut self, mut rename: impl FnMut(Reg) -> Reg) {
        self.for_each_operand_mut(|operand| {
            if let Operand::Reg(reg) = operand {
                *reg = rename(*reg);
            }
        });
        for instruction in &mut self.instructions {
            instruction.result = instruction.result.map(&mut rename);
        }
        if let Terminator::ParallelFor { index, .. } = &mut self.terminator {
            *index = rename(*index);
        }
    }
}

impl Operand {
    pub fn reg(self) -> Option<Reg> {
        match self {
            Operand::Reg(reg) => Some(reg),
            _ => None,
        }
    }

    /// The value of an integer constant, sign-extended.
    pub fn integer(self) -> Option<i64> {
        match self {
            Operand::I32(value) => Some(value.into()),
            Operand::I64(value) => Some(value),
            _ => None,
        }
    }
}
