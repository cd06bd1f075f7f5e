//! Calls, in two halves: a spawn computes the arguments in the parent and calls in the child.

use super::expression::NOTHING;
use super::function::Lowering;
use super::memory::Place;
use crate::front::tree::{Builtin, Callee, ExprId, ExprKind};
use crate::front::types::Type;
use crate::ir::{self, Intrinsic, Linkage, Op, Operand, Reg, Scalar, Terminator};

pub struct PreparedCall<'a> {
    target: Target,
    arguments: Vec<Operand>,
    result: &'a Type,
}

enum Target {
    Pointer { callee: Operand, is_prototype: bool, never_returns: bool },
    Builtin(Builtin),
}

impl<'a> Lowering<'a, '_> {
    pub fn call(&mut self, id: ExprId, is_wanted: bool) -> Operand {
        let Some(prepared) = self.prepare_call(id) else { return NOTHING };
        let never_returns = matches!(
            prepared.target,
            Target::Pointer { never_returns: true, .. } | Target::Builtin(Builtin::Unreachable)
        );
        let result = self.make_call(prepared, is_wanted);
        if never_returns {
            self.builder.terminate(Terminator::Unreachable);
        }
        result
    }

    pub fn prepare_call(&mut self, id: ExprId) -> Option<PreparedCall<'a>> {
        let unit = self.unit;
        let ExprKind::Call { callee, ref arguments } = unit[id].kind else { return None };
        let (target, variable_from) = match callee {
            Callee::Builtin(builtin) => (Target::Builtin(builtin), None),
            Callee::Pointer(pointer) => {
                let signature = unit[pointer].ty.pointee()?.signature()?;
                let target = Target::Pointer {
                    callee: self.value(pointer),
                    is_prototype: signature.is_prototype,
                    never_returns: self.never_returns(pointer),
                };
                (target, signature.is_variadic.then_some(signature.parameters.len()))
            }
        };
        let (fixed, variable) = arguments.split_at(variable_from.unwrap_or(arguments.len()));
        let mut arguments = Vec::with_capacity(fixed.len() + 1);
        for &argument in fixed {
            arguments.push(self.argument(argument));
        }
        if variable_from.is_some() {
            arguments.push(self.variable_arguments(variable));
        }
        Some(PreparedCall { target, arguments, result: &unit[id].ty })
    }

    pub fn make_call(&mut self, call: PreparedCall, is_wanted: bool) -> Operand {
        let PreparedCall { target, mut arguments, result: ty } = call;
        let (callee, is_prototype) = match target {
            Target::Builtin(builtin) => return self.builtin(builtin, arguments, ty),
            Target::Pointer { callee, is_prototype, .. } => (callee, is_prototype),
        };
        let result_slot = ty.is_aggregate().then(|| self.scratch_for(ty));
        arguments.splice(0..0, result_slot);
        let mut returns = ty.scalar().map(Scalar::ty);
        if let Operand::Function(function) = callee {
            returns = self.fit_to_function(function, &mut arguments, is_prototype);
        }
        let result = returns.filter(|_| is_wanted).map(|ty| self.builder.function.new_reg(ty));
        self.builder.push(result, Op::Call { callee, args: arguments, returns });
        match (result_slot, result) {
            (Some(slot), _) => slot,
            (None, Some(result)) => self.builder.resize(Operand::Reg(result), ty.register(), true),
            (None, None) => ty.register().zero(),
        }
    }

    fn never_returns(&self, pointer: ExprId) -> bool {
        let ExprKind::AddressOf(object) = self.unit[pointer].kind else { return false };
        matches!(self.unit[object].kind, ExprKind::Function(id) if self.unit[id].never_returns)
    }

    fn argument(&mut self, id: ExprId) -> Operand {
        let expression = &self.unit[id];
        // A call's result is in a scratch slot of its own already.
        if !expression.ty.is_aggregate() || matches!(expression.kind, ExprKind::Call { .. }) {
            return self.value(id);
        }
        let copy = self.scratch_for(&expression.ty);
        self.assign_to(Place::at(copy), &expression.ty, id);
        copy
    }

    fn variable_arguments(&mut self, arguments: &[ExprId]) -> Operand {
        if arguments.is_empty() {
            return Operand::I32(0);
        }
        let unit = self.unit;
        let room = |id: ExprId| unit[id].ty.size().unwrap_or(0).next_multiple_of(8);
        let size = arguments.iter().fold(0, |size: u32, &id| size.saturating_add(room(id)));
        let values: Vec<_> = arguments.iter().map(|&id| self.argument(id)).collect();
        let area = self.scratch(size, 8);
        let mut place = Place::at(area);
        for (&id, value) in arguments.iter().zip(values) {
            // An `int` fills its 8 bytes, so that `%ld` prints it as it does on a real machine.
            let ty = &unit[id].ty;
            if ty.scalar() != Some(Scalar::I32) {
                self.store(place, ty, value);
            } else if ty.is_unsigned() {
                let value = self.builder.resize(value, ir::Type::I64, false);
                self.store(place, &Type::SIZE, value);
            } else {
                self.builder.push(None, Op::Store(Scalar::Pointer, place.address, value));
            }
            place = place.part(room(id), None);
        }
        area
    }

    /// WebAssembly insists on exact signatures, where C has `f()`, casts and several forms of `main`.
    fn fit_to_function(
        &mut self,
        id: ir::FunctionId,
        arguments: &mut Vec<Operand>,
        is_prototype: bool,
    ) -> Option<ir::Type> {
        let callee = &mut self.output.module.functions[id.index()];
        if !is_prototype && callee.linkage == Linkage::Imported && callee.params.is_empty() {
            callee.regs = arguments.iter().map(|&it| self.builder.function.type_of(it)).collect();
            callee.params = (0..arguments.len() as u32).map(Reg).collect();
        }
        arguments.resize(callee.params.len(), Operand::I32(0));
        for (argument, parameter) in arguments.iter_mut().zip(&callee.params) {
            *argument = self.builder.resize(*argument, callee.regs[parameter.index()], true);
        }
        callee.result
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Vec<Operand>, ty: &Type) -> Operand {
        let first = arguments.first().copied().unwrap_or(NOTHING);
        match builtin {
            Builtin::Unreachable => NOTHING,
            Builtin::Unary(op) => {
                let result = self.builder.unary(op, first);
                self.builder.resize(result, ty.register(), true)
            }
            Builtin::Intrinsic(intrinsic) => {
                let op = Op::Intrinsic(intrinsic, arguments);
                if ty.is_void()
                    || matches!(intrinsic, Intrinsic::MemoryCopy | Intrinsic::MemoryFill)
                {
                    self.builder.push(None, op);
                    return first;
                }
                self.builder.compute(ty.register(), op)
            }
        }
    }
}
