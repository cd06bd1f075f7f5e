//! The builtins that shuffle and convert vectors.

use super::{Checked, Checker};
use crate::front::tree::{ExprId, ExprKind, Piece};
use crate::front::types::{Length, Type};
use crate::ir::{BinaryOp, Intrinsic, VECTOR_SIZE, VectorOp};
use crate::source::Span;

impl Checker {
    /// `name` is without its `__builtin_`. `None` if it is neither shuffle.
    pub(super) fn shuffle_builtin(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        Some(match (name, arguments) {
            ("shuffle", &[only, mask]) => self.shuffle(only, None, mask, span),
            ("shuffle", &[first, second, mask]) => self.shuffle(first, Some(second), mask, span),
            ("shuffle", _) => {
                Err(self.error(span, "`__builtin_shuffle` takes one or two vectors, and a mask"))
            }
            ("shufflevector", &[first, second, ref picks @ ..]) => {
                self.shuffle_vector(first, second, picks, span)
            }
            _ => return None,
        })
    }

    /// `__builtin_convertvector`: converts each lane as a cast would.
    pub fn convert_vector(&mut self, operand: ExprId, to: &Type, span: Span) -> Checked<ExprId> {
        let mut effects = Vec::new();
        let vector = self.vector_value(operand)?;
        let (from, vector) = (self.ty(vector), self.share(vector, &mut effects));
        let Some(lane) = to.lane().filter(|_| to.lane_count() == from.lane_count()) else {
            let message =
                format!("`{from}` converts only to a vector of as many lanes, not `{to}`");
            return Err(self.error(span, message));
        };
        let mut lanes = Vec::new();
        for index in 0..to.lane_count() {
            let value = self.lane_number(vector, index, span)?;
            lanes.push(self.convert(value, lane));
        }
        let result = self.add(ExprKind::Vector(lanes), to.unqualified(), span);
        Ok(self.sequence(effects, result, span))
    }

    fn shuffle(
        &mut self,
        first: ExprId,
        second: Option<ExprId>,
        mask: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let mut effects = Vec::new();
        let first = self.vector_value(first)?;
        let (ty, first) = (self.ty(first), self.share(first, &mut effects));
        let second = self.coerce(second.unwrap_or(first), &ty, &|| "the shuffle".to_string())?;
        let mask = self.vector_value(mask)?;
        let mask_ty = self.ty(mask);
        if mask_ty.lane_count() != ty.lane_count() || mask_ty.lane().is_some_and(Type::is_real) {
            let message = format!("this mask needs {} integer lanes", ty.lane_count());
            return Err(self.error(self.span(mask), message));
        }
        let result = match self.constant_lanes(mask) {
            Some(picks) => self.pick_lanes(first, second, &picks, span),
            None => self.look_up_lanes([first, second], mask, &mut effects, span)?,
        };
        Ok(self.sequence(effects, result, span))
    }

    fn shuffle_vector(
        &mut self,
        first: ExprId,
        second: ExprId,
        picks: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let first = self.vector_value(first)?;
        let ty = self.ty(first);
        let second = self.coerce(second, &ty, &|| "the shuffle".to_string())?;
        let picks = picks.iter().map(|&pick| self.constant(pick, "the number of a lane"));
        let picks: Vec<_> = picks.collect::<Checked<_>>()?;
        let count = i64::from(ty.lane_count());
        // -1 means that any lane will do.
        if picks.len() as i64 != count || picks.iter().any(|pick| !(-1..2 * count).contains(pick)) {
            let last = 2 * count - 1;
            let message = format!("this shuffle needs {count} lane numbers, from 0 to {last}");
            return Err(self.error(span, message));
        }
        Ok(self.pick_lanes(first, second, &picks, span))
    }

    /// `picks` number the lanes of both vectors, and wrap around.
    fn pick_lanes(&mut self, first: ExprId, second: ExprId, picks: &[i64], span: Span) -> ExprId {
        let width = VECTOR_SIZE as usize / picks.len();
        let bytes = std::array::from_fn(|byte| {
            let pick = picks[byte / width].rem_euclid(2 * picks.len() as i64) as usize;
            (pick * width + byte % width) as u8
        });
        let shuffle = Intrinsic::Vector(VectorOp::Shuffle(bytes));
        self.intrinsic(shuffle, vec![first, second], self.ty(first), span)
    }

    /// A mask that is known only at run time indexes an array of both vectors' lanes.
    fn look_up_lanes(
        &mut self,
        [first, second]: [ExprId; 2],
        mask: ExprId,
        effects: &mut Vec<ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.ty(first);
        let count = ty.lane_count();
        let array = ty.lane().unwrap_or(&Type::INT).array(Length::Fixed(2 * count));
        let pieces = [(0, first), (VECTOR_SIZE, second)].map(|(offset, value)| Piece {
            offset,
            bits: None,
            value,
        });
        let table = self.compound_literal(array, pieces.to_vec(), span)?;
        let table = self.value(table)?;
        let (table, mask) = (self.share(table, effects), self.share(mask, effects));
        let mut lanes = Vec::new();
        for index in 0..count {
            let pick = self.lane_number(mask, index, span)?;
            let pick = self.convert(pick, &Type::INT);
            let pick = self.apply_constant(BinaryOp::And, pick, (2 * count - 1).into());
            let element = self.index(table, pick, span)?;
            lanes.push(self.value(element)?);
        }
        Ok(self.add(ExprKind::Vector(lanes), ty, span))
    }

    /// The lanes of a compound literal of integer constants.
    fn constant_lanes(&self, mask: ExprId) -> Option<Vec<i64>> {
        let ExprKind::Load(object) = self.unit[mask].kind else { return None };
        let ExprKind::CompoundLiteral(_, pieces) = &self.unit[object].kind else { return None };
        let ExprKind::Vector(lanes) = &self.unit[pieces.first()?.value].kind else { return None };
        lanes.iter().map(|&lane| self.unit[lane].as_integer()).collect()
    }

    fn lane_number(&mut self, vector: ExprId, index: u32, span: Span) -> Checked<ExprId> {
        let index = self.integer(index.into(), Type::INT, span);
        self.lane(vector, index, span)
    }

    fn vector_value(&mut self, operand: ExprId) -> Checked<ExprId> {
        let value = self.value(operand)?;
        let ty = self.ty(value);
        if !ty.is_vector() {
            return Err(
                self.error(self.span(value), format!("this must be a vector, but is `{ty}`"))
            );
        }
        Ok(value)
    }
}
