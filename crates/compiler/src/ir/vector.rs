//! Operations on sixteen bytes of lanes. A [`Scalar`] names the type of one lane.

use super::{BinaryOp, Scalar, UnaryOp};

pub const VECTOR_SIZE: u32 = 16;

/// None of these can trap or touches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOp {
    /// (value) -> a vector with it in every lane.
    Splat(Scalar),
    /// (a value for each lane) -> vector
    Build(Scalar),
    /// (vector) -> the value of one lane.
    Extract(Scalar, u8),
    /// (vector, value) -> the vector with one lane changed.
    Replace(Scalar, u8),
    /// (vector): `Negate`, `Abs` or `Sqrt` on lanes of floats.
    Unary(UnaryOp, Scalar),
    /// (left, right), where [`works_on_lanes`]. A comparison gives lanes of all ones or zeros. The
    /// count of a shift is one `I32` for all lanes.
    Binary(BinaryOp, Scalar),
    /// (a, b, c) -> `a * b + c`, rounded once or twice as the processor likes.
    MultiplyAdd(Scalar),
    /// (first, second) -> for each byte of the result, that byte of the 32.
    Shuffle([u8; VECTOR_SIZE as usize]),
}

/// Whether WebAssembly can do the operation to all lanes at once.
pub fn works_on_lanes(op: BinaryOp, lane: Scalar) -> bool {
    use BinaryOp::*;
    match op {
        Mul => lane.size() > 1,
        LessUnsigned | LessEqualUnsigned | GreaterUnsigned | GreaterEqualUnsigned => {
            lane.size() < 8
        }
        _ => !op.is_division() || lane.is_float(),
    }
}

impl VectorOp {
    /// One for each lane of each arithmetic operation on floats.
    pub fn flops(self) -> u32 {
        match self {
            VectorOp::Binary(op, lane) if lane.is_float() && !op.is_comparison() => lane.lanes(),
            VectorOp::Unary(UnaryOp::Sqrt, lane) => lane.lanes(),
            VectorOp::MultiplyAdd(lane) => 2 * lane.lanes(),
            _ => 0,
        }
    }
}

impl Scalar {
    /// How many of it fill a vector.
    pub fn lanes(self) -> u32 {
        VECTOR_SIZE / self.size()
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F64)
    }
}
