//! A function's body: a flat list of statements and labels, and the regions that jumps leave.

use super::{ExprId, LabelId, LocalId, Piece, RegionId, TemporaryId};
use crate::ir::{ScopeId, TaskId};
use crate::source::Span;

#[derive(Default)]
pub struct Body {
    pub parameters: Vec<LocalId>,
    pub statements: Vec<Statement>,
    pub labels: Vec<Label>,
    /// The first is the whole function.
    pub regions: Vec<Region>,
    /// For each scope, whether it has a spawn.
    pub scope_spawns: Vec<bool>,
}

pub struct Statement {
    pub action: Action,
    pub span: Span,
}

pub enum Action {
    Evaluate(ExprId),
    Initialise(LocalId, Vec<Piece>),
    Label(LabelId),
    /// Leaves the regions between `from` and the label's.
    Goto {
        label: LabelId,
        from: RegionId,
    },
    Branch {
        condition: ExprId,
        then: LabelId,
        otherwise: LabelId,
    },
    Switch {
        value: ExprId,
        cases: Vec<(i64, LabelId)>,
        default: LabelId,
    },
    Leave {
        from: RegionId,
        to: RegionId,
    },
    Return {
        value: Option<ExprId>,
        from: RegionId,
    },
    /// `call` runs as a task. `result` is a place, and what to store there in terms of the call.
    SpawnCall {
        scope: ScopeId,
        task: TaskId,
        call: ExprId,
        result: Option<(ExprId, ExprId)>,
    },
    /// The statements up to the matching `EndTask` are a spawned child.
    SpawnBlock {
        scope: ScopeId,
        task: TaskId,
    },
    /// The statements up to the matching `EndTask` run for each `index` below `count`.
    ParallelFor {
        task: TaskId,
        index: TemporaryId,
        count: ExprId,
        grain: Option<ExprId>,
    },
    EndTask,
    Sync(ScopeId),
}

pub struct Label {
    pub region: RegionId,
    pub is_used: bool,
}

/// A stretch of code that may not be jumped into, or has something to do on the way out.
#[derive(Clone, Copy)]
pub struct Region {
    pub kind: RegionKind,
    pub parent: Option<RegionId>,
    pub task: TaskId,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RegionKind {
    Function,
    SpawnedBlock,
    LoopBody,
    CilkScope,
    StatementExpression,
    /// The life of a variable-length array, and the expression that ends it.
    Array(ExprId),
    /// The life of a local reducer, and the expression that ends it.
    Reducer(ExprId),
}

impl Body {
    /// `from`, then each region around it.
    pub fn outwards(&self, from: RegionId) -> impl Iterator<Item = RegionId> {
        std::iter::successors(Some(from), |&region| self[region].parent)
    }
}

impl RegionKind {
    pub fn is_task(self) -> bool {
        matches!(self, RegionKind::Function | RegionKind::SpawnedBlock | RegionKind::LoopBody)
    }

    pub fn has_own_scope(self) -> bool {
        self.is_task() || self == RegionKind::CilkScope
    }
}
