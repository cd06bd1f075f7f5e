//! The operations inside a block.

use super::{FunctionId, GlobalId, Reg, SlotId};
use crate::source::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    I32,
    I64,
    F32,
    F64,
    /// Sixteen bytes of lanes.
    Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Reg(Reg),
    I32(i32),
    I64(i64),
    /// The bits of a float, so that operands can be compared and hashed.
    F32(u32),
    F64(u64),
    ZeroVector,
    /// The address of a slot.
    Slot(SlotId),
    /// The address of a global.
    Global(GlobalId),
    /// A pointer to a function.
    Function(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    /// Where the value goes, if the operation has one and it is wanted.
    pub result: Option<Reg>,
    pub op: Op,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Copy(Operand),
    Unary(UnaryOp, Operand),
    /// Both operands have one type, a shift's count included.
    Binary(BinaryOp, Operand, Operand),
    Load(Scalar, Address),
    Store(Scalar, Address, Operand),
    /// `callee` is an [`Operand::Function`], or any other pointer for an indirect call.
    Call {
        callee: Operand,
        args: Vec<Operand>,
        returns: Option<Type>,
    },
    Intrinsic(Intrinsic, Vec<Operand>),
}

/// A member's offset belongs in `offset`: a slot that is only ever the `base` of loads and stores
/// can live in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: Operand,
    pub offset: u32,
}

/// How a value lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    /// An `I32`, sign-extended to 8 bytes.
    Pointer,
    Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Floats only, as far as `Nearest`.
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Truncate,
    Nearest,
    /// Integers only. The count has the operand's type.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    /// Sign-extends the low bits of an `I32`.
    Extend8,
    Extend16,
    /// Converts the value to another type. `signed` describes the integer side; floats saturate.
    Convert {
        to: Type,
        signed: bool,
    },
    /// The same bits as the integer or float type of the same size.
    Reinterpret,
}

/// Floats use the signed forms. Comparisons give an `I32` 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    DivUnsigned,
    Rem,
    RemUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Equal,
    NotEqual,
    Less,
    LessUnsigned,
    LessEqual,
    LessEqualUnsigned,
    Greater,
    GreaterUnsigned,
    GreaterEqual,
    GreaterEqualUnsigned,
}

/// Operations that C spells as builtins. Addresses and sizes are `I32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// (to, from, size); the ranges may overlap.
    MemoryCopy,
    /// (to, byte, size)
    MemoryFill,
    /// (size) -> 16-byte aligned address that lives until the task ends or a `StackRestore`.
    Alloca,
    /// () -> a mark for `StackRestore`, which ends the life of a VLA.
    StackSave,
    /// (mark)
    StackRestore,
    /// (address) -> value
    AtomicLoad(Scalar),
    /// (address, value) -> the old value
    AtomicUpdate(AtomicOp, Scalar),
    /// (address, expected, replacement) -> the old value
    AtomicCompareExchange(Scalar),
    /// `long __spanlab_call(int service, long, long, long, long)`
    HostCall,
    /// `double __spanlab_math(int function, double, double)`
    HostMath,
    /// `void __spanlab_note(int kind, int small, long large)`: an [`crate::abi::Event`] in the
    /// flavours that have events, and otherwise nothing.
    Note,
    /// `void __spanlab_mark(void)`: one end of the region of interest.
    Mark,
    /// `int __spanlab_worker(void)`
    WorkerNumber,
    /// `void *__spanlab_views(void)`: the reducer views of the running segment; null in the leftmost.
    Views,
    /// `void __spanlab_set_views(void *)`
    SetViews,
    Vector(super::VectorOp),
    /// Only the back end makes these.
    Internal(super::Internal),
}

/// Atomics work on integers and pointers; the front end reinterprets floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
}

impl Type {
    /// How a register of this type is kept in memory.
    pub fn scalar(self) -> Scalar {
        match self {
            Type::I32 => Scalar::I32,
            Type::I64 => Scalar::I64,
            Type::F32 => Scalar::F32,
            Type::F64 => Scalar::F64,
            Type::Vector => Scalar::Vector,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Type::I32 | Type::I64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// The only constant of a vector is zero.
    pub fn constant(self, value: i64) -> Operand {
        match self {
            Type::I32 => Operand::I32(value as i32),
            Type::I64 => Operand::I64(value),
            Type::F32 => Operand::F32((value as f32).to_bits()),
            Type::F64 => Operand::F64((value as f64).to_bits()),
            Type::Vector => Operand::ZeroVector,
        }
    }

    pub fn zero(self) -> Operand {
        self.constant(0)
    }
}

impl Op {
    /// Its value depends on its operands alone, and it does nothing else but perhaps divide by zero.
    pub fn is_pure(&self) -> bool {
        use Op::{Binary, Copy, Unary};
        matches!(self, Copy(_) | Unary(..) | Binary(..) | Op::Intrinsic(Intrinsic::Vector(_), _))
    }

    pub fn is_internal(&self, wanted: super::Internal) -> bool {
        matches!(self, Op::Intrinsic(Intrinsic::Internal(internal), _) if *internal == wanted)
    }
}

impl Scalar {
    pub fn size(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::F64 | Scalar::Pointer => 8,
            Scalar::Vector => 16,
        }
    }

    /// The type of a register that holds it.
    pub fn ty(self) -> Type {
        match self {
            Scalar::I64 => Type::I64,
            Scalar::F32 => Type::F32,
            Scalar::F64 => Type::F64,
            Scalar::Vector => Type::Vector,
            _ => Type::I32,
        }
    }
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        let is_order = matches!(self, Less | LessEqual | Greater | GreaterEqual);
        let is_unsigned_order = matches!(
            self,
            LessUnsigned | LessEqualUnsigned | GreaterUnsigned | GreaterEqualUnsigned
        );
        is_order || is_unsigned_order || matches!(self, Equal | NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned)
    }

    pub fn is_division(self) -> bool {
        use BinaryOp::*;
        matches!(self, Div | DivUnsigned | Rem | RemUnsigned)
    }
}
