//! Typed expressions. Loads, conversions and the scaling of pointer arithmetic are all explicit.

use super::{ExprId, FunctionId, GlobalId, LocalId, Statement};
use crate::front::types::{BitField, Type};
use crate::ir::{BinaryOp, Intrinsic, UnaryOp};
use crate::source::Span;

/// Names a value that is computed once and used in several places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemporaryId(pub u32);

pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
    /// How deep lowering has to recurse for it.
    pub depth: u32,
}

pub enum ExprKind {
    /// An integer or a pointer, extended to 64 bits as its type says.
    Integer(i64),
    Real(f64),
    /// A value for each lane.
    Vector(Vec<ExprId>),

    // Places: these name an object, and do not read it.
    Local(LocalId),
    Global(GlobalId),
    Function(FunctionId),
    Deref(ExprId),
    Member {
        base: ExprId,
        offset: u32,
        bits: Option<BitField>,
    },
    /// The running strand's view of a reducer.
    View {
        leftmost: ExprId,
        address: ExprId,
    },
    CompoundLiteral(LocalId, Vec<Piece>),

    Load(ExprId),
    AddressOf(ExprId),
    Convert(ExprId),
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    /// A chain of `&&` or of `||`. Like every condition, its operands fit an `I32`.
    Logical {
        is_and: bool,
        operands: Vec<ExprId>,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Evaluates the first for their effects, and gives the second.
    Sequence(Vec<ExprId>, ExprId),
    Assign {
        target: ExprId,
        value: ExprId,
    },
    Update(Update),
    CompareExchange(CompareExchange),
    /// Gives a temporary its value.
    Bind(TemporaryId, ExprId),
    Temporary(TemporaryId),
    Call {
        callee: Callee,
        arguments: Vec<ExprId>,
    },
    /// The result of a spawned call. Only [`super::Action::SpawnCall`] may hold one.
    Spawn(ExprId),
    /// The statements of `({ ... })`.
    Statements(Vec<Statement>),
    /// The address of the running function's first variable argument.
    VariableArguments,
}

/// A compound assignment, `++` or `--`: stores `value`, which is in terms of the two temporaries.
#[derive(Clone, Copy)]
pub struct Update {
    pub target: ExprId,
    /// `None` if the operand simply replaces the old value.
    pub operator: Option<BinaryOp>,
    pub operand: ExprId,
    pub operand_name: TemporaryId,
    pub old_name: TemporaryId,
    pub value: ExprId,
    pub gives_old: bool,
}

#[derive(Clone, Copy)]
pub struct CompareExchange {
    pub target: ExprId,
    pub expected: ExprId,
    pub replacement: ExprId,
    /// Set to the value that was there. The expression itself says whether it was replaced.
    pub old_name: TemporaryId,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Pointer(ExprId),
    Builtin(Builtin),
}

/// A function that the IR has an operation for.
#[derive(Clone, Copy)]
pub enum Builtin {
    Unary(UnaryOp),
    Intrinsic(Intrinsic),
    Unreachable,
}

/// One value of an initialiser. What no piece covers is zero.
#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: u32,
    pub bits: Option<BitField>,
    /// Has the type of what it initialises.
    pub value: ExprId,
}

impl Expr {
    pub fn as_integer(&self) -> Option<i64> {
        if let ExprKind::Integer(value) = self.kind { Some(value) } else { None }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, ExprKind::Integer(_) | ExprKind::Real(_))
    }

    pub fn bit_field(&self) -> Option<BitField> {
        if let ExprKind::Member { bits, .. } = self.kind { bits } else { None }
    }

    /// The operand along which `a + b + c` grows. Lowering follows it in a loop.
    pub fn chained_operand(&self) -> Option<ExprId> {
        match self.kind {
            ExprKind::Binary(_, operand, _) | ExprKind::Convert(operand) => Some(operand),
            _ => None,
        }
    }
}
