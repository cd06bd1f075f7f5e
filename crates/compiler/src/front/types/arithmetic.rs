//! The integer and floating types, and the rules that bring two of them to one.

use super::{Kind, Type};
use crate::ir::Scalar;

/// In order of rank, each unsigned type after its signed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Integer {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Real {
    Float,
    Double,
    /// A type of its own, with the size and precision of `double`.
    LongDouble,
}

impl Integer {
    pub fn is_signed(self) -> bool {
        use Integer::*;
        matches!(self, Char | SignedChar | Short | Int | Long | LongLong)
    }

    pub fn scalar(self) -> Scalar {
        use Integer::*;
        match self {
            Char | SignedChar => Scalar::I8,
            Bool | UnsignedChar => Scalar::U8,
            Short => Scalar::I16,
            UnsignedShort => Scalar::U16,
            Int | UnsignedInt => Scalar::I32,
            Long | UnsignedLong | LongLong | UnsignedLongLong => Scalar::I64,
        }
    }

    pub fn bits(self) -> u32 {
        8 * self.scalar().size()
    }

    pub fn to_unsigned(self) -> Integer {
        use Integer::*;
        match self {
            Char | SignedChar => UnsignedChar,
            Short => UnsignedShort,
            Int => UnsignedInt,
            Long => UnsignedLong,
            LongLong => UnsignedLongLong,
            unsigned => unsigned,
        }
    }

    /// The value that C's conversion to this type gives.
    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - self.bits();
        match self {
            Integer::Bool => i64::from(value != 0),
            _ if self.is_signed() => value << spare >> spare,
            _ => ((value as u64) << spare >> spare) as i64,
        }
    }

    /// Whether every value of `other` is a value of this type.
    pub fn holds(self, other: Integer) -> bool {
        match (self.is_signed(), other.is_signed()) {
            _ if other == Integer::Bool => true,
            _ if self == Integer::Bool => false,
            (false, true) => false,
            (true, false) => self.bits() > other.bits(),
            _ => self.bits() >= other.bits(),
        }
    }
}

impl Type {
    /// The integer promotions.
    pub fn promoted(&self) -> Type {
        match self.kind {
            Kind::Integer(integer) => Type::integer(integer.max(Integer::Int)),
            _ => self.unqualified(),
        }
    }

    /// The usual arithmetic conversions.
    pub fn common(&self, other: &Type) -> Type {
        match (self.promoted().kind, other.promoted().kind) {
            (Kind::Integer(left), Kind::Integer(right)) => {
                let (low, high) = (left.min(right), left.max(right));
                Type::integer(if high.holds(low) { high } else { high.to_unsigned() })
            }
            (Kind::Real(left), Kind::Real(right)) => Type::new(Kind::Real(left.max(right))),
            (real @ Kind::Real(_), _) | (_, real) => Type::new(real),
        }
    }
}
