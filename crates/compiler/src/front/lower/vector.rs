//! Operators on vectors. What WebAssembly has no instruction for is done lane by lane.

use super::function::Lowering;
use crate::ir::{self, BinaryOp, Intrinsic, Op, Operand, Scalar, VectorOp, works_on_lanes};

impl Lowering<'_, '_> {
    pub fn vector(&mut self, op: VectorOp, operands: Vec<Operand>) -> Operand {
        let ty = if let VectorOp::Extract(lane, _) = op { lane.ty() } else { ir::Type::Vector };
        self.builder.compute(ty, Op::Intrinsic(Intrinsic::Vector(op), operands))
    }

    pub fn vector_binary(
        &mut self,
        op: BinaryOp,
        lane: Scalar,
        left: Operand,
        right: Operand,
    ) -> Operand {
        let has_several_counts =
            op.is_shift() && self.builder.function.type_of(right) == ir::Type::Vector;
        if works_on_lanes(op, lane) && !has_several_counts {
            return self.vector(VectorOp::Binary(op, lane), vec![left, right]);
        }
        let mut results = Vec::new();
        for index in 0..lane.lanes() as u8 {
            let [left, right] =
                [left, right].map(|side| self.vector(VectorOp::Extract(lane, index), vec![side]));
            let mut result = self.builder.binary(op, left, right);
            if op.is_comparison() {
                let holds = self.builder.resize(result, lane.ty(), false);
                result = self.builder.binary(BinaryOp::Sub, lane.ty().zero(), holds);
            }
            results.push(result);
        }
        self.vector(VectorOp::Build(lane), results)
    }
}
