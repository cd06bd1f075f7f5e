//! The body of the function being read: its statements, and the regions that they lie in.

use std::rc::Rc;

use super::jumps::{Named, Targets};
use super::{Checked, Checker, Name};
use crate::front::NESTING_LIMIT;
use crate::front::tree::{
    self, Action, Body, ExprId, ExprKind, FunctionId, LocalId, Region, RegionId, RegionKind,
    Statement,
};
use crate::front::types::{Signature, Type};
use crate::ir::{ScopeId, TaskId};
use crate::source::Span;

/// The most bytes of local variables in one function.
const FRAME_LIMIT: u64 = 1 << 30;

pub struct Flow {
    pub body: Body,
    pub region: RegionId,
    pub targets: Targets,
    /// The variables of the `cilk_for` loops so far.
    pub loop_variables: Vec<LocalId>,
    function: Option<FunctionId>,
    first_local: usize,
    tasks: u32,
    pub named: Named,
}

/// A state to come back to, at the end of a block or after an error.
#[derive(Clone, Copy)]
pub struct Mark {
    scopes: usize,
    region: RegionId,
    targets: Targets,
}

impl Default for Flow {
    fn default() -> Flow {
        let (task, scope) = (TaskId(0), ScopeId(0));
        let regions = vec![Region { kind: RegionKind::Function, parent: None, task, scope }];
        Flow {
            body: Body { regions, scope_spawns: vec![false], ..Body::default() },
            region: RegionId(0),
            targets: Targets::default(),
            loop_variables: Vec::new(),
            function: None,
            first_local: 0,
            tasks: 0,
            named: Named::default(),
        }
    }
}

impl Checker {
    pub fn begin_function(
        &mut self,
        id: FunctionId,
        name: &Name,
        parameters: Vec<LocalId>,
    ) -> Checked<()> {
        if self.unit[id].body.is_some() {
            return Err(self.defined_twice(name, self.unit[id].span));
        }
        let Some(signature) = self.unit[id].ty.signature().cloned() else { return Ok(()) };
        if signature.result.is_aggregate() && signature.result.size().is_none() {
            return Err(self.incomplete(&signature.result, name.span));
        }
        if let Some(&local) = parameters.iter().find(|&&it| self.unit[it].ty.size().is_none()) {
            return Err(self.incomplete(&self.unit[local].ty.clone(), self.unit[local].span));
        }
        if self.unit[id].is_main() && !suits_main(&signature) {
            let help = "write `int main(void)` or `int main(int argc, char *argv[])`";
            return Err(self.error_with_help(name.span, "`main` cannot have this type", help));
        }
        self.unit[id].span = name.span;
        self.flow =
            Flow { function: Some(id), first_local: self.unit.locals.len(), ..Flow::default() };
        self.flow.body.parameters = parameters;
        Ok(())
    }

    /// `span` is the closing brace.
    pub fn end_function(&mut self, span: Span) {
        self.emit(Action::Return { value: None, from: self.flow.region }, span);
        self.check_gotos();
        let flow = std::mem::take(&mut self.flow);
        let Some(id) = flow.function else { return };
        let locals = &self.unit.locals[flow.first_local..];
        if locals.iter().filter_map(|it| it.ty.size()).map(u64::from).sum::<u64>() > FRAME_LIMIT {
            let message = "this function's variables take more than 1 GiB, which is the limit";
            self.error_with_help(self.unit[id].span, message, "get large arrays from `malloc`");
        }
        self.unit[id].body = Some(flow.body);
    }

    pub fn is_in_function(&self) -> bool {
        self.flow.function.is_some()
    }

    pub fn function_name(&self) -> Rc<str> {
        self.flow.function.map_or("".into(), |id| self.unit[id].name.clone())
    }

    pub(super) fn current_signature(&self) -> Option<Rc<Signature>> {
        self.unit[self.flow.function?].ty.signature().cloned()
    }

    pub fn emit(&mut self, action: Action, span: Span) {
        if let Action::Goto { label, .. } = action {
            self.flow.body[label].is_used = true;
        }
        self.flow.body.statements.push(Statement { action, span });
    }

    /// The statements so far, for a `switch` to fill in its cases.
    pub fn statements(&mut self) -> &mut Vec<Statement> {
        &mut self.flow.body.statements
    }

    pub fn mark(&self) -> Mark {
        Mark { scopes: self.scopes.len(), region: self.flow.region, targets: self.flow.targets }
    }

    /// Ends the scopes and regions that began after the mark.
    pub fn leave_to(&mut self, mark: Mark, span: Span) {
        if self.flow.region != mark.region {
            self.emit(Action::Leave { from: self.flow.region, to: mark.region }, span);
        }
        self.scopes.truncate(mark.scopes);
        (self.flow.region, self.flow.targets) = (mark.region, mark.targets);
    }

    /// Forgets whatever a broken statement or declaration left half done.
    pub fn recover_to(&mut self, mark: Mark) {
        self.leave_to(mark, Span::default());
        self.pending_sizes.clear();
        self.pending_spawns.clear();
        self.in_static_initialiser = false;
    }

    pub(super) fn region(&self) -> Region {
        self.flow.body[self.flow.region]
    }

    pub(super) fn new_task(&mut self) -> TaskId {
        self.flow.tasks += 1;
        TaskId(self.flow.tasks)
    }

    pub fn enter_region(&mut self, kind: RegionKind, span: Span) -> Checked<()> {
        if self.flow.body.outwards(self.flow.region).count() > NESTING_LIMIT as usize {
            return Err(self.too_deep(span));
        }
        let mut region = Region { kind, parent: Some(self.flow.region), ..self.region() };
        if kind.is_task() {
            region.task = self.new_task();
            self.flow.targets = Targets::default();
        }
        if kind.has_own_scope() {
            region.scope = ScopeId(tree::push(&mut self.flow.body.scope_spawns, false));
        }
        self.flow.region = RegionId(tree::push(&mut self.flow.body.regions, region));
        Ok(())
    }

    /// Makes an expression of the statements from number `first` on. The last gives its value.
    pub fn statement_expression(&mut self, first: usize, mark: Mark, span: Span) -> ExprId {
        let mut effects = Vec::new();
        let mut value = self.nothing(span);
        let statements = &mut self.flow.body.statements;
        if let Some(&Statement { action: Action::Evaluate(last), .. }) = statements[first..].last()
        {
            value = self.share(last, &mut effects);
            self.flow.body.statements.pop();
            effects.into_iter().for_each(|effect| self.emit(Action::Evaluate(effect), span));
        }
        self.leave_to(mark, span);
        let statements = self.flow.body.statements.split_off(first);
        let statements = self.add(ExprKind::Statements(statements), Type::VOID, span);
        self.sequence(vec![statements], value, span)
    }
}

fn suits_main(signature: &Signature) -> bool {
    let fits = |ty: &Type| ty.matches(&Type::INT) || ty.matches(&Type::UNSIGNED) || ty.is_pointer();
    (signature.result.is_void() || fits(&signature.result))
        && !signature.is_variadic
        && signature.parameters.iter().all(fits)
}
