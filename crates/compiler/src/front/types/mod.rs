//! C's types, on LP64.

mod arithmetic;
mod display;
mod record;
mod vector;

use std::rc::Rc;

pub use arithmetic::{Integer, Real};
pub use record::{BitField, Field, Layout, Member, Record};

use super::tree::{LocalId, ReducerId};
use crate::ir::{self, Scalar};

/// The most bytes that one object may take.
pub const SIZE_LIMIT: u64 = i32::MAX as u64;

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: Kind,
    /// Those of an array are on its elements.
    pub qualifiers: Qualifiers,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Void,
    /// Enumerations too.
    Integer(Integer),
    Real(Real),
    Pointer(Rc<Type>),
    Array(Rc<Type>, Length),
    Function(Rc<Signature>),
    Record(Rc<Record>),
    /// A typedef may give it a smaller alignment than its size.
    Vector {
        lane: Rc<Type>,
        align: u32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_atomic: bool,
    pub reducer: Option<ReducerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Fixed(u32),
    Unknown,
    /// A hidden `int` holds the size of the whole array in bytes.
    Variable(LocalId),
}

#[derive(Debug)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub is_variadic: bool,
    /// False for `f()`, which says nothing about the parameters.
    pub is_prototype: bool,
}

impl Type {
    pub const VOID: Type = Type::new(Kind::Void);
    pub const BOOL: Type = Type::integer(Integer::Bool);
    pub const CHAR: Type = Type::integer(Integer::Char);
    pub const INT: Type = Type::integer(Integer::Int);
    pub const UNSIGNED: Type = Type::integer(Integer::UnsignedInt);
    pub const LONG: Type = Type::integer(Integer::Long);
    pub const SIZE: Type = Type::integer(Integer::UnsignedLong);
    pub const FLOAT: Type = Type::new(Kind::Real(Real::Float));
    pub const DOUBLE: Type = Type::new(Kind::Real(Real::Double));

    pub const fn new(kind: Kind) -> Type {
        Type { kind, qualifiers: Qualifiers::NONE }
    }

    pub const fn integer(integer: Integer) -> Type {
        Type::new(Kind::Integer(integer))
    }

    pub fn function(result: Type, parameters: Vec<Type>) -> Type {
        let signature = Signature { result, parameters, is_variadic: false, is_prototype: true };
        Type::new(Kind::Function(Rc::new(signature)))
    }

    pub fn pointer(&self) -> Type {
        Type::new(Kind::Pointer(Rc::new(self.clone())))
    }

    pub fn array(&self, length: Length) -> Type {
        Type::new(Kind::Array(Rc::new(self.clone()), length))
    }

    pub fn unqualified(&self) -> Type {
        Type::new(self.kind.clone())
    }

    pub fn qualified(&self, extra: Qualifiers) -> Type {
        match &self.kind {
            Kind::Array(element, length) if extra != Qualifiers::NONE => {
                element.qualified(extra).array(*length)
            }
            kind => Type { kind: kind.clone(), qualifiers: self.qualifiers.union(extra) },
        }
    }

    pub fn as_integer(&self) -> Option<Integer> {
        if let Kind::Integer(integer) = self.kind { Some(integer) } else { None }
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Kind::Pointer(pointee) = &self.kind { Some(pointee) } else { None }
    }

    pub fn element(&self) -> Option<&Type> {
        if let Kind::Array(element, _) = &self.kind { Some(element) } else { None }
    }

    /// The sizes by which the cache lab names an address as an element.
    pub fn shape(&self) -> crate::abi::Shape {
        let size = |ty: Option<&Type>| ty.and_then(Type::size).unwrap_or(0);
        let (outer, inner) = (size(self.element()), size(self.element().and_then(Type::element)));
        let (element, row) = if inner == 0 { (outer, 0) } else { (inner, outer) };
        crate::abi::Shape { element, row }
    }

    /// What is left when all array dimensions are taken away.
    pub fn innermost_element(&self) -> &Type {
        self.element().map_or(self, Type::innermost_element)
    }

    pub fn is_volatile(&self) -> bool {
        self.innermost_element().qualifiers.is_volatile
    }

    pub fn signature(&self) -> Option<&Rc<Signature>> {
        if let Kind::Function(signature) = &self.kind { Some(signature) } else { None }
    }

    pub fn record(&self) -> Option<&Rc<Record>> {
        if let Kind::Record(record) = &self.kind { Some(record) } else { None }
    }

    pub fn is_void(&self) -> bool {
        matches!(self.kind, Kind::Void)
    }

    pub fn is_bool(&self) -> bool {
        matches!(self.kind, Kind::Integer(Integer::Bool))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer(_))
    }

    pub fn is_real(&self) -> bool {
        matches!(self.kind, Kind::Real(_))
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.kind, Kind::Pointer(_))
    }

    pub fn is_arithmetic(&self) -> bool {
        self.is_integer() || self.is_real()
    }

    pub fn is_scalar(&self) -> bool {
        self.is_arithmetic() || self.is_pointer()
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self.kind, Kind::Array(..) | Kind::Record(_))
    }

    pub fn is_unsigned(&self) -> bool {
        self.as_integer().is_some_and(|integer| !integer.is_signed())
    }

    pub fn is_open_array(&self) -> bool {
        matches!(self.kind, Kind::Array(_, Length::Unknown))
    }

    /// Where a variable-length array keeps its size.
    pub fn variable_size(&self) -> Option<LocalId> {
        if let Kind::Array(_, Length::Variable(size)) = self.kind { Some(size) } else { None }
    }

    /// `None` for an incomplete type, a function or a variable-length array.
    pub fn size(&self) -> Option<u32> {
        match &self.kind {
            Kind::Array(element, Length::Fixed(length)) => element.size()?.checked_mul(*length),
            Kind::Record(record) => Some(record.layout()?.size),
            _ => Some(self.scalar()?.size()),
        }
    }

    pub fn align(&self) -> u32 {
        match &self.kind {
            Kind::Array(element, _) => element.align(),
            Kind::Record(record) => record.layout().map_or(1, |layout| layout.align),
            Kind::Vector { align, .. } => *align,
            _ => self.scalar().map_or(1, Scalar::size),
        }
    }

    pub fn scalar(&self) -> Option<Scalar> {
        match self.kind {
            Kind::Integer(integer) => Some(integer.scalar()),
            Kind::Real(Real::Float) => Some(Scalar::F32),
            Kind::Real(_) => Some(Scalar::F64),
            Kind::Pointer(_) => Some(Scalar::Pointer),
            Kind::Vector { .. } => Some(Scalar::Vector),
            _ => None,
        }
    }

    /// The type of a register that holds the value or, for an aggregate, its address.
    pub fn register(&self) -> ir::Type {
        self.scalar().map_or(ir::Type::I32, Scalar::ty)
    }

    /// Whether two declarations may give these types to one thing, top-level qualifiers aside.
    pub fn matches(&self, other: &Type) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Void, Kind::Void) => true,
            (Kind::Integer(left), Kind::Integer(right)) => left == right,
            (Kind::Real(left), Kind::Real(right)) => left == right,
            (Kind::Pointer(left), Kind::Pointer(right)) => {
                left.qualifiers.is_const == right.qualifiers.is_const && left.matches(right)
            }
            (Kind::Array(left, Length::Fixed(m)), Kind::Array(right, Length::Fixed(n))) => {
                m == n && left.matches(right)
            }
            (Kind::Array(left, _), Kind::Array(right, _)) => left.matches(right),
            (Kind::Function(left), Kind::Function(right)) => left.matches(right),
            (Kind::Record(left), Kind::Record(right)) => Rc::ptr_eq(left, right),
            (Kind::Vector { lane: left, .. }, Kind::Vector { lane: right, .. }) => {
                left.matches(right)
            }
            _ => false,
        }
    }

    /// How many parts the type has when written out, which bounds every walk over it.
    pub fn complexity(&self) -> usize {
        1 + match &self.kind {
            Kind::Pointer(inner) | Kind::Array(inner, _) => inner.complexity(),
            Kind::Function(signature) => {
                signature.parameters.iter().chain([&signature.result]).map(Type::complexity).sum()
            }
            _ => 0,
        }
    }
}

impl Qualifiers {
    pub const NONE: Qualifiers =
        Qualifiers { is_const: false, is_volatile: false, is_atomic: false, reducer: None };
    pub const ATOMIC: Qualifiers = Qualifiers { is_atomic: true, ..Qualifiers::NONE };

    pub fn union(self, other: Qualifiers) -> Qualifiers {
        Qualifiers {
            is_const: self.is_const || other.is_const,
            is_volatile: self.is_volatile || other.is_volatile,
            is_atomic: self.is_atomic || other.is_atomic,
            reducer: other.reducer.or(self.reducer),
        }
    }
}

impl Signature {
    fn matches(&self, other: &Signature) -> bool {
        let same_parameters = || {
            self.is_variadic == other.is_variadic
                && self.parameters.len() == other.parameters.len()
                && self.parameters.iter().zip(&other.parameters).all(|(a, b)| a.matches(b))
        };
        self.result.matches(&other.result)
            && (!self.is_prototype || !other.is_prototype || same_parameters())
    }
}
