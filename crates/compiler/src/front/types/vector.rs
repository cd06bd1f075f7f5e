//! Vectors of sixteen bytes.

use std::rc::Rc;

use super::{Kind, Type};
use crate::ir::{Scalar, VECTOR_SIZE};

impl Type {
    pub fn vector(&self) -> Type {
        Type::new(Kind::Vector { lane: Rc::new(self.clone()), align: VECTOR_SIZE })
    }

    pub fn is_vector(&self) -> bool {
        self.lane().is_some()
    }

    pub fn lane(&self) -> Option<&Type> {
        if let Kind::Vector { lane, .. } = &self.kind { Some(lane) } else { None }
    }

    pub fn lane_scalar(&self) -> Option<Scalar> {
        self.lane()?.scalar()
    }

    /// 0 if it is no vector.
    pub fn lane_count(&self) -> u32 {
        self.lane_scalar().map_or(0, Scalar::lanes)
    }

    /// Two vectors that mix without a cast, as the result of a comparison does with either sign.
    pub fn has_lanes_like(&self, other: &Type) -> bool {
        let are_alike = |(a, b): (&Type, &Type)| a.is_real() == b.is_real() && a.size() == b.size();
        self.lane().zip(other.lane()).is_some_and(are_alike)
    }
}
