//! Tests for a function's base case at its calls and spawns.
//!
//! In a recursion, half or more of all calls are leaves that return at once. Such a call then costs
//! one comparison, and such a spawn, which has no work to run beside, is not made at all.

use rustc_hash::FxHashMap;

use crate::back::builder::{Builder, block_ids};
use crate::ir::*;

/// In instructions, for the test and the result together.
const LARGEST: usize = 8;

#[derive(Default)]
pub struct BaseCases(FxHashMap<FunctionId, BaseCase>);

/// A function that begins with `if (condition) return result;`.
struct BaseCase {
    params: Vec<Reg>,
    types: FxHashMap<Reg, Type>,
    test: Vec<Instruction>,
    condition: Operand,
    returns_if_true: bool,
    answer: Vec<Instruction>,
    result: Option<Operand>,
}

type Renaming = FxHashMap<Reg, Reg>;

impl BaseCases {
    /// Functions come bottom up, so those that this one calls are known, itself among them.
    pub fn peel(&mut self, id: FunctionId, function: &mut Function) {
        self.0.extend(BaseCase::of(function).map(|case| (id, case)));
        for block in block_ids(function) {
            if matches!(function.blocks[block.index()].terminator, Terminator::Reattach(_)) {
                continue;
            }
            let mut builder = Builder::at_end(function, block);
            for instruction in builder.take_instructions() {
                match self.case_for(&instruction) {
                    Some((case, args)) => case.guard_call(&mut builder, args, &instruction),
                    None => builder.keep(instruction),
                }
            }
            self.guard_spawn(&mut builder);
        }
    }

    fn guard_spawn(&self, builder: &mut Builder) {
        let detach = builder.current().terminator.clone();
        let Terminator::Detach { child, continuation, .. } = detach else { return };
        let code = builder.function.blocks[child.index()].instructions.clone();
        let Some((call, rest)) = code.split_first() else { return };
        let Some((case, args)) = self.case_for(call) else { return };

        let spawn = case.branch(builder, args, call.result);
        builder.current().instructions.extend_from_slice(rest);
        builder.end(Terminator::Jump(continuation));
        builder.block = spawn;
        builder.end(detach);
    }

    fn case_for<'a>(&self, instruction: &'a Instruction) -> Option<(&BaseCase, &'a [Operand])> {
        let Op::Call { callee: Operand::Function(id), args, .. } = &instruction.op else {
            return None;
        };
        Some((self.0.get(id)?, args))
    }
}

impl BaseCase {
    fn of(function: &Function) -> Option<BaseCase> {
        let entry = &function.blocks[0];
        let Terminator::Branch { condition, then, otherwise } = entry.terminator else {
            return None;
        };
        [(then, true), (otherwise, false)].into_iter().find_map(|(side, returns_if_true)| {
            let side = &function.blocks[side.index()];
            let Terminator::Return(result) = side.terminator else { return None };
            let code = || entry.instructions.iter().chain(&side.instructions);
            let is_pure = |it: &Instruction| it.op.is_pure() || matches!(it.op, Op::Load(..));
            let has_frame = [entry, side].into_iter().any(crate::back::frames::uses_slot);
            if has_frame || code().count() > LARGEST || !code().all(is_pure) {
                return None;
            }
            let mut regs = function.params.clone();
            regs.extend(code().filter_map(|instruction| instruction.result));
            for block in [entry, side] {
                block.for_each_operand(|operand| regs.extend(operand.reg()));
            }
            Some(BaseCase {
                params: function.params.clone(),
                types: regs.into_iter().map(|reg| (reg, function.regs[reg.index()])).collect(),
                test: entry.instructions.clone(),
                condition,
                returns_if_true,
                answer: side.instructions.clone(),
                result,
            })
        })
    }

    /// Leaves the builder in a new block that follows the call and ends as the old one did.
    fn guard_call(&self, builder: &mut Builder, args: &[Operand], call: &Instruction) {
        let ending = builder.current().terminator.clone();
        let after = builder.new_block();
        let general = self.branch(builder, args, call.result);
        builder.end(Terminator::Jump(after));
        builder.block = general;
        builder.keep(call.clone());
        builder.end(Terminator::Jump(after));
        builder.block = after;
        builder.end(ending);
    }

    /// Emits the test. Leaves the builder after the base case, and returns the other case's block.
    fn branch(&self, builder: &mut Builder, args: &[Operand], result: Option<Reg>) -> BlockId {
        let renaming: Renaming =
            self.types.iter().map(|(&reg, &ty)| (reg, builder.function.new_reg(ty))).collect();
        let renamed =
            |operand: Operand| operand.reg().map_or(operand, |reg| Operand::Reg(renaming[&reg]));
        let emit = |builder: &mut Builder, code: &[Instruction]| {
            for instruction in code {
                let mut op = instruction.op.clone();
                op.for_each_operand_mut(|operand| *operand = renamed(*operand));
                let result = instruction.result.map(|reg| renaming[&reg]);
                builder.keep(Instruction { result, op, location: instruction.location });
            }
        };
        for (param, &argument) in self.params.iter().zip(args) {
            builder.emit(Some(renaming[param]), Op::Copy(argument));
        }
        emit(builder, &self.test);
        let (base, general) = (builder.new_block(), builder.new_block());
        let (then, otherwise) =
            if self.returns_if_true { (base, general) } else { (general, base) };
        builder.end(Terminator::Branch { condition: renamed(self.condition), then, otherwise });

        builder.block = base;
        emit(builder, &self.answer);
        if let Some(value) = self.result {
            builder.emit(result, Op::Copy(renamed(value)));
        }
        general
    }
}
