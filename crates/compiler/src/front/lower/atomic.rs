//! Atomic reads and writes. The IR's work on integers, so floats go by their bits.

use super::function::Lowering;
use super::memory::Place;
use crate::front::tree::{CompareExchange, Update};
use crate::ir::{AtomicOp, BinaryOp, Intrinsic, Op, Operand, Scalar, Terminator, UnaryOp};

impl Lowering<'_, '_> {
    pub fn atomic_load(&mut self, place: Place, scalar: Scalar) -> Operand {
        let address = self.address(place);
        let bits = self.atomic(Intrinsic::AtomicLoad, scalar, vec![address]);
        self.reinterpret(bits, scalar)
    }

    pub fn atomic_store(&mut self, place: Place, scalar: Scalar, value: Operand) {
        let arguments = vec![self.address(place), self.reinterpret(value, scalar)];
        let exchange = Intrinsic::AtomicUpdate(AtomicOp::Exchange, integer_form(scalar));
        self.builder.push(None, Op::Intrinsic(exchange, arguments));
    }

    pub fn atomic_update(
        &mut self,
        update: &Update,
        place: Place,
        operand: Operand,
        is_wanted: bool,
    ) -> Operand {
        let (ty, operand_ty) = (&self.unit[update.target].ty, &self.unit[update.operand].ty);
        let scalar = ty.scalar().unwrap_or(Scalar::I32);
        let address = self.address(place);
        let is_integral = ty.is_integer() && !ty.is_bool() && operand_ty.is_integer();
        let op = match update.operator {
            None => AtomicOp::Exchange,
            Some(BinaryOp::Add) if is_integral => AtomicOp::Add,
            Some(BinaryOp::Sub) if is_integral => AtomicOp::Sub,
            Some(BinaryOp::And) if is_integral => AtomicOp::And,
            Some(BinaryOp::Or) if is_integral => AtomicOp::Or,
            Some(BinaryOp::Xor) if is_integral => AtomicOp::Xor,
            Some(_) => return self.update_by_retrying(update, address, scalar),
        };
        let operand = self.builder.resize(operand, scalar.ty(), !operand_ty.is_unsigned());
        let arguments = vec![address, self.reinterpret(operand, scalar)];
        let old = self.atomic(|scalar| Intrinsic::AtomicUpdate(op, scalar), scalar, arguments);
        let old = self.reinterpret(old, scalar);
        self.temporaries.insert(update.old_name, old);
        if is_wanted && !update.gives_old { self.value(update.value) } else { old }
    }

    pub fn compare_exchange(&mut self, exchange: &CompareExchange) -> Operand {
        let scalar = self.unit[exchange.target].ty.scalar().unwrap_or(Scalar::I32);
        let address = self.address_of(exchange.target);
        let [expected, replacement] = [exchange.expected, exchange.replacement].map(|id| {
            let value = self.value(id);
            self.reinterpret(value, scalar)
        });
        let arguments = vec![address, expected, replacement];
        let old_bits = self.atomic(Intrinsic::AtomicCompareExchange, scalar, arguments);
        let old = self.reinterpret(old_bits, scalar);
        self.temporaries.insert(exchange.old_name, old);
        self.builder.binary(BinaryOp::Equal, old_bits, expected)
    }

    fn update_by_retrying(&mut self, update: &Update, address: Operand, scalar: Scalar) -> Operand {
        let (again, done) = (self.builder.new_block(), self.builder.new_block());
        self.builder.start(again);
        let old_bits = self.atomic(Intrinsic::AtomicLoad, scalar, vec![address]);
        let old = self.reinterpret(old_bits, scalar);
        self.temporaries.insert(update.old_name, old);
        let new = self.value(update.value);
        let arguments = vec![address, old_bits, self.reinterpret(new, scalar)];
        let found = self.atomic(Intrinsic::AtomicCompareExchange, scalar, arguments);
        let condition = self.builder.binary(BinaryOp::Equal, found, old_bits);
        self.builder.terminate(Terminator::Branch { condition, then: done, otherwise: again });
        self.builder.start(done);
        if update.gives_old { old } else { new }
    }

    fn atomic(
        &mut self,
        intrinsic: impl Fn(Scalar) -> Intrinsic,
        scalar: Scalar,
        arguments: Vec<Operand>,
    ) -> Operand {
        let scalar = integer_form(scalar);
        self.builder.compute(scalar.ty(), Op::Intrinsic(intrinsic(scalar), arguments))
    }

    /// Between a float and its bits, either way.
    fn reinterpret(&mut self, value: Operand, scalar: Scalar) -> Operand {
        if integer_form(scalar) == scalar {
            return value;
        }
        self.builder.unary(UnaryOp::Reinterpret, value)
    }
}

fn integer_form(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::F32 => Scalar::I32,
        Scalar::F64 => Scalar::I64,
        other => other,
    }
}
