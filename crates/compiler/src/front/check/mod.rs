//! The meaning of what the parser reads: names, types, conversions, constants and control flow.
//!
//! The checker sees no tokens, and never recurses over an expression that it has built.

mod access;
mod advice;
mod assign;
mod atomic;
mod builtin;
mod call;
mod cilk;
mod convert;
mod data;
mod declare;
mod derive;
mod flow;
mod fold;
mod format;
mod jumps;
mod logic;
mod names;
mod operator;
mod overflow;
mod parallel_loop;
mod reducer;
mod vector;
mod vector_builtin;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use declare::{Declaration, Storage};
pub use jumps::Targets;
pub use names::{Name, Scope, Symbol, Tag};
pub use parallel_loop::LoopHeader;

use super::NESTING_LIMIT;
use super::tree::{self, Callee, Expr, ExprId, ExprKind, GlobalId, TemporaryId, Unit};
use super::types::{Record, Type};
use crate::source::{Diagnostic, FileId, Span};

const ERROR_LIMIT: usize = 20;
const DIAGNOSTIC_LIMIT: usize = 100;
/// One level of nesting in the source makes at most four in the tree, as `a[a[i]]` does.
const DEPTH_LIMIT: u32 = 4 * NESTING_LIMIT + 16;

/// Proof that an error is among the diagnostics.
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

#[derive(Default)]
pub struct Checker {
    pub unit: Unit,
    pub diagnostics: Vec<Diagnostic>,
    /// Set when anything more that might be said would be a guess.
    pub has_given_up: bool,
    /// Names that a broken statement may have declared. Their uses are not reported as well.
    pub suspects: FxHashSet<Rc<str>>,
    /// Computations of array sizes, which have to run before the type that was just read is used.
    pub pending_sizes: Vec<ExprId>,
    /// Compound literals are static here.
    pub in_static_initialiser: bool,
    /// The greatest depth of an expression since the innermost `({` began.
    pub deepest: u32,
    errors: usize,
    scopes: Vec<Scope>,
    /// Functions and globals by name, wherever they were declared.
    linked: FxHashMap<Rc<str>, Symbol>,
    strings: FxHashMap<(Vec<u8>, u32), GlobalId>,
    records: Vec<Rc<Record>>,
    flow: flow::Flow,
    /// Spawns that no statement has claimed yet.
    pending_spawns: Vec<ExprId>,
    temporaries: u32,
    initialised_bytes: u64,
}

impl Checker {
    pub fn new() -> Checker {
        let mut checker = Checker::default();
        checker.push_scope(Scope::default());
        checker
    }

    pub fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.has_given_up {
            self.diagnostics.push(diagnostic);
            self.errors += 1;
            self.has_given_up = self.errors == ERROR_LIMIT;
        }
        Reported
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Reported {
        self.report(Diagnostic::error(span, message))
    }

    pub fn error_with_help(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Reported {
        self.report(Diagnostic::error(span, message).with_help(help))
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, help: Option<String>) {
        if span.file != FileId::LIBRARY && self.diagnostics.len() < DIAGNOSTIC_LIMIT {
            self.diagnostics.push(Diagnostic { help, ..Diagnostic::warning(span, message) });
        }
    }

    pub fn too_deep(&mut self, span: Span) -> Reported {
        let message = format!("this is nested more than {NESTING_LIMIT} deep, which is the limit");
        self.error_with_help(span, message, "split it into smaller parts");
        self.has_given_up = true;
        Reported
    }

    pub fn ty(&self, id: ExprId) -> Type {
        self.unit[id].ty.clone()
    }

    pub fn span(&self, id: ExprId) -> Span {
        self.unit[id].span
    }

    pub fn add(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        let depth = self.depth_of(&kind);
        self.note_depth(depth, span);
        ExprId(tree::push(&mut self.unit.expressions, Expr { kind, ty, span, depth }))
    }

    pub fn integer(&mut self, value: i64, ty: Type, span: Span) -> ExprId {
        let value = ty.as_integer().map_or(i64::from(value as i32), |it| it.wrap(value));
        self.add(ExprKind::Integer(value), ty, span)
    }

    pub fn real(&mut self, value: f64, ty: Type, span: Span) -> ExprId {
        let value = if ty.size() == Some(4) { f64::from(value as f32) } else { value };
        self.add(ExprKind::Real(value), ty, span)
    }

    /// A `void` expression that does nothing.
    pub fn nothing(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Temporary(TemporaryId(0)), Type::VOID, span)
    }

    fn new_temporary(&mut self) -> TemporaryId {
        self.temporaries += 1;
        TemporaryId(self.temporaries)
    }

    /// Adds the evaluation of `value` to `effects`, and gives an expression that reuses it.
    fn share(&mut self, value: ExprId, effects: &mut Vec<ExprId>) -> ExprId {
        if self.unit[value].is_constant() {
            return value;
        }
        let (name, span) = (self.new_temporary(), self.span(value));
        effects.push(self.add(ExprKind::Bind(name, value), Type::VOID, span));
        self.add(ExprKind::Temporary(name), self.ty(value), span)
    }

    pub fn sequence(&mut self, effects: Vec<ExprId>, last: ExprId, span: Span) -> ExprId {
        if effects.is_empty() {
            return last;
        }
        self.add(ExprKind::Sequence(effects, last), self.ty(last), span)
    }

    fn note_depth(&mut self, depth: u32, span: Span) {
        self.deepest = self.deepest.max(depth);
        if depth > DEPTH_LIMIT {
            self.too_deep(span);
        }
    }

    fn depth_of(&self, kind: &ExprKind) -> u32 {
        use ExprKind::*;
        let above = |id: &ExprId| self.unit[*id].depth + 1;
        let above_all = |ids: &[ExprId]| ids.iter().map(above).max().unwrap_or(0);
        let along_chain = |id| above(id) - u32::from(self.unit[*id].chained_operand().is_some());
        match kind {
            Integer(_) | Real(_) | Local(_) | Global(_) | Function(_) => 0,
            Temporary(_) | VariableArguments => 0,
            Deref(id) | Load(id) | AddressOf(id) | Unary(_, id) | Bind(_, id) | Spawn(id) => {
                above(id)
            }
            Member { base: id, .. } | View { address: id, .. } => above(id),
            Convert(operand) => along_chain(operand),
            Binary(_, left, right) => along_chain(left).max(above(right)),
            Conditional { condition, then, otherwise } => {
                let is_chain = matches!(self.unit[*otherwise].kind, Conditional { .. });
                above_all(&[*condition, *then]).max(above(otherwise) - u32::from(is_chain))
            }
            Logical { operands, .. } | Vector(operands) => above_all(operands),
            Sequence(effects, last) => above_all(effects).max(above(last)),
            Assign { target, value } => above_all(&[*target, *value]),
            Update(it) => above_all(&[it.target, it.operand, it.value]),
            CompareExchange(it) => above_all(&[it.target, it.expected, it.replacement]),
            Call { callee: Callee::Pointer(id), arguments } => above(id).max(above_all(arguments)),
            Call { arguments, .. } => above_all(arguments),
            CompoundLiteral(_, pieces) => {
                pieces.iter().map(|it| above(&it.value)).fold(0, u32::max)
            }
            Statements(_) => self.deepest + 2,
        }
    }
}

/// Records can point to themselves, and would otherwise never be freed.
impl Drop for Checker {
    fn drop(&mut self) {
        for record in &self.records {
            record.set_layout(None);
        }
    }
}
