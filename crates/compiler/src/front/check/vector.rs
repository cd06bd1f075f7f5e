//! GCC's vector types: making them, their operators and their subscripts.

use super::fold::unsigned;
use super::{Checked, Checker};
use crate::front::tree::{ExprId, ExprKind, Piece};
use crate::front::types::{Integer, Qualifiers, Type};
use crate::ir::{BinaryOp, Intrinsic, UnaryOp, VECTOR_SIZE, VectorOp};
use crate::source::Span;

impl Checker {
    /// What `vector_size(size)` makes of a type.
    pub fn vector_of(&mut self, lane: &Type, size: i64, span: Span) -> Checked<Type> {
        if !lane.is_arithmetic() || lane.is_bool() || lane.qualifiers.is_atomic {
            let message =
                format!("a vector holds integers or floating-point numbers, not `{lane}`");
            return Err(self.error(span, message));
        }
        if size != i64::from(VECTOR_SIZE) {
            let message = format!("a vector has 16 bytes in a browser, but this one has {size}");
            let help = "write `vector_size(16)`, which holds 4 `float`s or 2 `double`s; \
                        for more lanes, use an array of such vectors";
            return Err(self.error_with_help(span, message, help));
        }
        Ok(lane.unqualified().vector().qualified(lane.qualifiers))
    }

    /// The vector that a braced list makes. `pieces` are lanes of a vector that lies at `offset`.
    pub fn vector_literal(
        &mut self,
        ty: &Type,
        offset: u32,
        pieces: &[Piece],
        span: Span,
    ) -> Piece {
        let lane = &ty.lane().cloned().unwrap_or(Type::INT);
        let zero = self.integer(0, Type::INT, span);
        let mut lanes = vec![self.convert(zero, lane); ty.lane_count() as usize];
        for piece in pieces {
            lanes[((piece.offset - offset) / lane.align()) as usize] = piece.value;
        }
        let value = self.add(ExprKind::Vector(lanes), ty.unqualified(), span);
        Piece { offset, bits: None, value }
    }

    /// `None` if the operator does not work on these values, of which at least one is a vector.
    pub(super) fn vector_binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    ) -> Option<ExprId> {
        use BinaryOp::{Add, Div, Mul, Sub};
        let (left_ty, right_ty) = (self.ty(left), self.ty(right));
        let span = self.span(left).through(self.span(right));
        let ty = if left_ty.is_vector() { &left_ty } else { &right_ty };
        let lane = ty.lane()?;
        if lane.is_real() && !matches!(op, Add | Sub | Mul | Div) && !op.is_comparison() {
            return None;
        }
        let left = self.as_vector(left, ty)?;
        let right = match op.is_shift() && right_ty.is_integer() {
            true => self.convert(right, &Type::INT),
            false => self.as_vector(right, ty)?,
        };
        let compares_unsigned =
            op.is_comparison() && right_ty.lane().is_some_and(Type::is_unsigned);
        let op = if lane.is_unsigned() || compares_unsigned { unsigned(op) } else { op };
        let result = if op.is_comparison() { mask_for(lane) } else { ty.unqualified() };
        Some(self.add(ExprKind::Binary(op, left, right), result, span))
    }

    pub(super) fn negate_vector(&mut self, value: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.ty(value);
        if let Some(lane) = ty.lane_scalar().filter(|lane| lane.is_float()) {
            let negate = Intrinsic::Vector(VectorOp::Unary(UnaryOp::Negate, lane));
            return Ok(self.intrinsic(negate, vec![value], ty, span));
        }
        let zero = self.integer(0, Type::INT, span);
        self.binary(BinaryOp::Sub, zero, value, span)
    }

    /// `vector[index]`. A constant index leaves a variable free to stay in a register.
    pub(super) fn lane(&mut self, vector: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.ty(vector);
        let qualifiers = Qualifiers { reducer: None, ..ty.qualifiers };
        let lane = ty.lane().unwrap_or(&Type::INT).qualified(qualifiers);
        let index = self.integer_value(index, "an index")?;
        let known = self.unit[index].as_integer();
        if let Some(index) = known.filter(|known| !(0..ty.lane_count().into()).contains(known)) {
            let last = ty.lane_count() - 1;
            return Err(self.error(span, format!("`{ty}` has lanes 0 to {last}, and no {index}")));
        }
        let object = match (self.is_place(vector), known, lane.scalar()) {
            (true, Some(index), _) => {
                let offset = index as u32 * lane.align();
                let member = ExprKind::Member { base: vector, offset, bits: None };
                return Ok(self.add(member, lane, span));
            }
            (false, Some(index), Some(scalar)) => {
                let extract = Intrinsic::Vector(VectorOp::Extract(scalar, index as u8));
                return Ok(self.intrinsic(extract, vec![vector], lane, span));
            }
            (true, ..) => vector,
            (false, ..) => {
                let piece = Piece { offset: 0, bits: None, value: vector };
                self.compound_literal(ty, vec![piece], span)?
            }
        };
        let first = self.address(object, lane.pointer(), span);
        self.index(first, index, span)
    }

    /// A number goes into every lane.
    fn as_vector(&mut self, value: ExprId, ty: &Type) -> Option<ExprId> {
        let (from, lane) = (self.ty(value), ty.lane()?);
        if from.is_integer() || (from.is_real() && lane.is_real()) {
            let value = self.convert(value, lane);
            return Some(self.convert(value, ty));
        }
        from.has_lanes_like(ty).then(|| self.convert(value, ty))
    }
}

/// The type of a comparison of vectors with such lanes.
fn mask_for(lane: &Type) -> Type {
    let integer = match lane.size() {
        Some(1) => Integer::SignedChar,
        Some(2) => Integer::Short,
        Some(4) => Integer::Int,
        _ => Integer::Long,
    };
    Type::integer(integer).vector()
}
