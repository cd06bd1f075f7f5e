//! The values of expressions. That of a struct, union or array is its address.

use super::function::Lowering;
use crate::front::tree::{ExprId, ExprKind, Update};
use crate::front::types::{Integer, Kind, Type};
use crate::ir::{self, BinaryOp, Operand, Scalar, UnaryOp, VectorOp};

/// Stands for the value of a `void` expression.
pub const NOTHING: Operand = Operand::I32(0);

impl Lowering<'_, '_> {
    pub fn value(&mut self, id: ExprId) -> Operand {
        self.evaluate(id, true)
    }

    pub fn effect(&mut self, id: ExprId) {
        self.evaluate(id, false);
    }

    fn evaluate(&mut self, id: ExprId, is_wanted: bool) -> Operand {
        let outer = std::mem::replace(&mut self.builder.location, self.unit[id].span.location());
        let result = match self.unit[id].kind {
            ExprKind::Convert(operand) if !is_wanted || self.unit[id].ty.is_void() => {
                self.evaluate(operand, false);
                NOTHING
            }
            ExprKind::Convert(_) | ExprKind::Binary(..) => self.chain(id),
            ExprKind::Logical { .. } => self.logical_value(id),
            ExprKind::Conditional { .. } => self.conditional(id, is_wanted),
            ExprKind::Sequence(ref effects, last) => self.sequence(effects, last, is_wanted),
            ExprKind::Assign { target, value } => self.assign(target, value, is_wanted),
            ExprKind::Update(ref update) => self.update(update, is_wanted),
            ExprKind::CompareExchange(ref exchange) => self.compare_exchange(exchange),
            ExprKind::Call { .. } => self.call(id, is_wanted),
            ExprKind::Load(source) => self.read(source),
            ExprKind::Statements(ref statements) => {
                self.statements(statements);
                NOTHING
            }
            _ => self.simple_value(id),
        };
        self.builder.location = outer;
        result
    }

    fn simple_value(&mut self, id: ExprId) -> Operand {
        let expression = &self.unit[id];
        let ty = expression.ty.register();
        match expression.kind {
            ExprKind::Integer(value) => ty.constant(value),
            ExprKind::Real(value) if ty == ir::Type::F32 => Operand::F32((value as f32).to_bits()),
            ExprKind::Real(value) => Operand::F64(value.to_bits()),
            ExprKind::Vector(ref lanes) if let Some(lane) = expression.ty.lane_scalar() => {
                let values = lanes.iter().map(|&lane| self.value(lane)).collect();
                self.vector(VectorOp::Build(lane), values)
            }
            ExprKind::AddressOf(object) => self.address_of(object),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.builder.unary(op, operand)
            }
            ExprKind::Bind(name, value) => {
                let value = self.value(value);
                self.temporaries.insert(name, value);
                NOTHING
            }
            ExprKind::Temporary(name) => *self.temporaries.get(&name).unwrap_or(&ty.zero()),
            ExprKind::Spawn(_) => self.spawn_result,
            ExprKind::VariableArguments => {
                self.builder.function.params.last().map_or(NOTHING, |&last| Operand::Reg(last))
            }
            _ => self.address_of(id),
        }
    }

    fn sequence(&mut self, effects: &[ExprId], last: ExprId, is_wanted: bool) -> Operand {
        for &effect in effects {
            self.effect(effect);
        }
        self.evaluate(last, is_wanted)
    }

    /// Binary operations and conversions, in a loop from the leftmost operand.
    fn chain(&mut self, mut id: ExprId) -> Operand {
        let mut links = Vec::new();
        while let Some(operand) = self.unit[id].chained_operand() {
            links.push(id);
            id = operand;
        }
        let mut value = self.value(id);
        for link in links.into_iter().rev() {
            value = match self.unit[link].kind {
                ExprKind::Binary(op, _, right) => {
                    let right_value = self.value(right);
                    self.builder.location = self.unit[right].span.location();
                    match self.unit[id].ty.lane_scalar() {
                        Some(lane) => self.vector_binary(op, lane, value, right_value),
                        None => self.builder.binary(op, value, right_value),
                    }
                }
                _ => self.convert(value, &self.unit[id].ty, &self.unit[link].ty),
            };
            id = link;
        }
        value
    }

    pub fn convert(&mut self, value: Operand, from: &Type, to: &Type) -> Operand {
        match (from.as_integer(), &to.kind) {
            (Some(from), &Kind::Integer(to)) if to.holds(from) => {
                self.builder.resize(value, to.scalar().ty(), from.is_signed())
            }
            (_, Kind::Integer(Integer::Bool)) => {
                self.builder.with_constant(BinaryOp::NotEqual, value, 0)
            }
            (_, &Kind::Integer(integer)) => {
                let signed =
                    !if from.is_real() { to.promoted() } else { from.clone() }.is_unsigned();
                let value = self.builder.resize(value, to.register(), signed);
                self.narrow(value, integer.scalar())
            }
            (_, Kind::Real(_) | Kind::Pointer(_)) => {
                self.builder.resize(value, to.register(), !from.is_unsigned())
            }
            _ if let Some(lane) = to.lane_scalar().filter(|_| !from.is_vector()) => {
                self.vector(VectorOp::Splat(lane), vec![value])
            }
            _ => value,
        }
    }

    /// Extends the low bits of a register as a load of `scalar` would.
    pub fn narrow(&mut self, value: Operand, scalar: Scalar) -> Operand {
        match scalar {
            Scalar::I8 => self.builder.unary(UnaryOp::Extend8, value),
            Scalar::I16 => self.builder.unary(UnaryOp::Extend16, value),
            Scalar::U8 => self.builder.with_constant(BinaryOp::And, value, 0xff),
            Scalar::U16 => self.builder.with_constant(BinaryOp::And, value, 0xffff),
            _ => value,
        }
    }

    fn update(&mut self, update: &Update, is_wanted: bool) -> Operand {
        let ty = &self.unit[update.target].ty;
        let operand = self.value(update.operand);
        self.temporaries.insert(update.operand_name, operand);
        let place = self.place(update.target);
        if ty.qualifiers.is_atomic && place.bits.is_none() {
            return self.atomic_update(update, place, operand, is_wanted);
        }
        let old = self.load(place, ty);
        self.temporaries.insert(update.old_name, old);
        let new = self.value(update.value);
        self.store(place, ty, new);
        match update.gives_old {
            false if is_wanted => self.as_stored(place, ty, new),
            _ => old,
        }
    }
}
