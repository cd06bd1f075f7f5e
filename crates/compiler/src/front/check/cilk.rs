//! Spawns and syncs.
//!
//! `cilk_spawn f()` is parsed as an expression, and the statement around it then has to claim it.

use super::{Checked, Checker};
use crate::front::tree::Builtin;
use crate::front::tree::{Action, Callee, ExprId, ExprKind, LocalId, Piece, RegionKind};
use crate::ir::{Intrinsic, ScopeId};
use crate::source::Span;

impl Checker {
    pub fn spawn(&mut self, call: ExprId, span: Span) -> Checked<ExprId> {
        let is_call = match self.unit[call].kind {
            ExprKind::Call {
                callee:
                    Callee::Builtin(Builtin::Intrinsic(Intrinsic::Alloca | Intrinsic::Vector(_))),
                ..
            } => false,
            ExprKind::Call { .. } => self.is_in_function(),
            _ => false,
        };
        if !is_call {
            let help = "write `x = cilk_spawn f(a);`, or `cilk_spawn { ... }` for other code";
            return Err(self.error_with_help(
                span,
                "`cilk_spawn` needs a function call here",
                help,
            ));
        }
        let spawn = self.add(ExprKind::Spawn(call), self.ty(call), span);
        self.pending_spawns.push(spawn);
        Ok(spawn)
    }

    pub fn expression_statement(&mut self, expression: ExprId) -> Checked<()> {
        let span = self.span(expression);
        let (target, value) = match self.unit[expression].kind {
            ExprKind::Assign { target, value } => (Some(target), value),
            _ => (None, expression),
        };
        if !self.claim_spawn(target, value, span) {
            let value = self.value(expression)?;
            self.warn_if_useless(expression);
            self.emit(Action::Evaluate(value), span);
        }
        Ok(())
    }

    /// Whether the initialiser is a spawn, which has then been emitted.
    pub(super) fn spawn_initialiser(&mut self, local: LocalId, pieces: &[Piece]) -> Checked<bool> {
        let [piece] = pieces else { return Ok(false) };
        let span = self.unit[local].span;
        if self.pending_spawns.is_empty()
            || !self.unit[piece.value].ty.matches(&self.unit[local].ty)
        {
            return Ok(false);
        }
        let target = self.local(local, span);
        Ok(self.claim_spawn(Some(target), piece.value, span))
    }

    pub fn pending_spawn_count(&self) -> usize {
        self.pending_spawns.len()
    }

    /// At the end of a statement: reports a spawn that it holds and has not claimed.
    pub fn forbid_spawns_after(&mut self, count: usize) -> Checked<()> {
        let Some(&spawn) = self.pending_spawns.get(count) else { return Ok(()) };
        let message = "`cilk_spawn` cannot be part of a larger expression, since its result is not ready until the sync";
        let help = "write `x = cilk_spawn f(a);`, and use `x` after `cilk_sync;`";
        Err(self.error_with_help(self.span(spawn), message, help))
    }

    /// Starts a spawned statement, which [`Checker::end_task`] ends.
    pub fn begin_spawned_block(&mut self, span: Span) -> Checked<()> {
        let scope = self.spawning_scope();
        self.enter_region(RegionKind::SpawnedBlock, span)?;
        self.emit(Action::SpawnBlock { scope, task: self.region().task }, span);
        Ok(())
    }

    pub fn end_task(&mut self, span: Span) {
        self.emit(Action::EndTask, span);
    }

    pub fn sync(&mut self, span: Span) {
        self.emit(Action::Sync(self.region().scope), span);
    }

    fn claim_spawn(&mut self, target: Option<ExprId>, value: ExprId, span: Span) -> bool {
        let inner = self.without_conversions(value);
        let ExprKind::Spawn(call) = self.unit[inner].kind else { return false };
        self.pending_spawns.pop_if(|spawn| *spawn == inner);
        let (scope, task) = (self.spawning_scope(), self.new_task());
        let result = target.map(|target| (target, value));
        self.emit(Action::SpawnCall { scope, task, call, result }, span);
        true
    }

    pub(super) fn without_conversions(&self, mut value: ExprId) -> ExprId {
        while let ExprKind::Convert(inner) = self.unit[value].kind {
            value = inner;
        }
        value
    }

    fn spawning_scope(&mut self) -> ScopeId {
        let scope = self.region().scope;
        self.flow.body.scope_spawns[scope.index()] = true;
        scope
    }

    fn warn_if_useless(&mut self, expression: ExprId) {
        let help = match self.unit[expression].kind {
            _ if self.region().kind == RegionKind::StatementExpression => return,
            ExprKind::Binary(crate::ir::BinaryOp::Equal, ..) => "to assign, write `=`",
            ExprKind::Function(_) => "to call the function, put `()` after its name",
            _ => return,
        };
        self.warn(self.span(expression), "this statement does nothing", Some(help.to_string()));
    }
}
