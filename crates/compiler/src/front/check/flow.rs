//! The body of the function being read: its statements, labels and regions, and the jumps between.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Checked, Checker, Name, Reported, advice};
use crate::front::NESTING_LIMIT;
use crate::front::tree::{
    self, Action, Body, ExprId, ExprKind, FunctionId, Label, LabelId, LocalId, Region, RegionId,
    RegionKind, Statement,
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
    /// Each with whether it has been placed.
    named_labels: FxHashMap<Rc<str>, (LabelId, bool)>,
    gotos: Vec<(Name, LabelId, RegionId)>,
}

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    pub on_break: Option<LabelId>,
    pub on_continue: Option<LabelId>,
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
            named_labels: FxHashMap::default(),
            gotos: Vec::new(),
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
        for (name, label, from) in std::mem::take(&mut self.flow.gotos) {
            // Each is reported, and none affects another.
            let _ = self.check_goto(&name, label, from);
        }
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

    pub fn new_label(&mut self) -> LabelId {
        let label = Label { region: self.flow.region, is_used: false };
        LabelId(tree::push(&mut self.flow.body.labels, label))
    }

    /// A label that a branch or a `switch` goes to.
    pub fn new_target(&mut self) -> LabelId {
        let label = self.new_label();
        self.flow.body[label].is_used = true;
        label
    }

    pub fn jump(&mut self, label: LabelId, span: Span) {
        self.emit(Action::Goto { label, from: self.flow.region }, span);
    }

    /// Goes on if the condition holds, and otherwise to the label.
    pub fn branch_unless(&mut self, condition: ExprId, otherwise: LabelId) {
        let (then, span) = (self.new_target(), self.span(condition));
        self.flow.body[otherwise].is_used = true;
        self.emit(Action::Branch { condition, then, otherwise }, span);
        self.emit(Action::Label(then), span);
    }

    pub fn targets(&mut self) -> &mut Targets {
        &mut self.flow.targets
    }

    pub fn break_or_continue(&mut self, is_break: bool, span: Span) -> Checked<()> {
        let Targets { on_break, on_continue } = self.flow.targets;
        let keyword = if is_break { "break" } else { "continue" };
        let Some(label) = (if is_break { on_break } else { on_continue }) else {
            self.forbid_leaving_task(keyword, self.flow.region, None, span)?;
            return Err(self.error(span, format!("this `{keyword}` is not inside a loop")));
        };
        self.jump(label, span);
        Ok(())
    }

    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> Checked<()> {
        self.forbid_leaving_task("return", self.flow.region, None, span)?;
        let ty = self.current_signature().map_or(Type::VOID, |signature| signature.result.clone());
        let name = self.function_name();
        let value = match value {
            Some(value) if !ty.is_void() => {
                Some(self.coerce(value, &ty, &|| format!("the result of `{name}`"))?)
            }
            Some(value) => {
                if !self.unit[value].ty.is_void() {
                    self.warn(
                        self.span(value),
                        format!("`{name}` returns `void`, so this value is lost"),
                        None,
                    );
                }
                let value = self.value(value)?;
                self.emit(Action::Evaluate(value), span);
                None
            }
            None if ty.is_void() => None,
            None => {
                self.warn(span, format!("`{name}` should return a value of type `{ty}`"), None);
                None
            }
        };
        self.emit(Action::Return { value, from: self.flow.region }, span);
        Ok(())
    }

    pub fn goto(&mut self, name: Name) {
        let label = self.named_label(&name).0;
        self.jump(label, name.span);
        self.flow.gotos.push((name, label, self.flow.region));
    }

    pub fn place_named_label(&mut self, name: &Name) -> Checked<()> {
        let (label, is_placed) = self.named_label(name);
        if is_placed {
            return Err(self.error(name.span, format!("there is already a label `{}`", name.text)));
        }
        self.flow.named_labels.insert(name.text.clone(), (label, true));
        self.flow.body[label].region = self.flow.region;
        self.emit(Action::Label(label), name.span);
        Ok(())
    }

    /// A `case` or `default` of the `switch` that ends at the label `end`.
    pub fn place_case(&mut self, end: LabelId, span: Span) -> Checked<LabelId> {
        if self.flow.body[end].region != self.flow.region {
            return Err(self.cannot_enter("the `switch`", self.flow.region, span));
        }
        let label = self.new_target();
        self.emit(Action::Label(label), span);
        Ok(label)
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

    fn named_label(&mut self, name: &Name) -> (LabelId, bool) {
        self.flow.named_labels.get(&name.text).copied().unwrap_or_else(|| {
            let entry = (self.new_label(), false);
            self.flow.named_labels.insert(name.text.clone(), entry);
            entry
        })
    }

    fn check_goto(&mut self, name: &Name, label: LabelId, from: RegionId) -> Checked<()> {
        if !self.named_label(name).1 {
            if self.suspects.contains(&name.text) || self.has_given_up {
                return Ok(());
            }
            let placed = self.flow.named_labels.iter().filter(|(_, entry)| entry.1);
            let help = match advice::closest(&name.text, placed.map(|(name, _)| &**name)) {
                Some(similar) => format!("did you mean `{similar}`?"),
                None => format!("put `{}:` before the statement to go to", name.text),
            };
            let message = format!("this function has no label `{}`", name.text);
            return Err(self.error_with_help(name.span, message, help));
        }
        let to = self.flow.body[label].region;
        if !self.flow.body.outwards(from).any(|region| region == to) {
            return Err(self.cannot_enter("`goto`", to, name.span));
        }
        self.forbid_leaving_task("goto", from, Some(to), name.span)
    }

    fn cannot_enter(&mut self, jump: &str, region: RegionId, span: Span) -> Reported {
        let what = match self.flow.body[region].kind {
            RegionKind::Array(_) => "past the declaration of a variable-length array",
            RegionKind::Reducer(_) => "past the declaration of a reducer",
            RegionKind::SpawnedBlock => "into a spawned block",
            RegionKind::LoopBody => "into a `cilk_for`",
            RegionKind::CilkScope => "into a `cilk_scope`",
            RegionKind::Function | RegionKind::StatementExpression => "into an expression",
        };
        self.error(span, format!("{jump} cannot jump {what}"))
    }

    fn forbid_leaving_task(
        &mut self,
        keyword: &str,
        from: RegionId,
        to: Option<RegionId>,
        span: Span,
    ) -> Checked<()> {
        let body = &self.flow.body;
        let left = body.outwards(from).take_while(|&region| Some(region) != to);
        let (what, help) = match left.map(|region| body[region].kind).find(|kind| kind.is_task()) {
            Some(RegionKind::LoopBody) => (
                "a `cilk_for`, whose iterations run in parallel",
                "use `continue` to end this iteration, and a flag or a reducer for the result",
            ),
            Some(RegionKind::SpawnedBlock) => {
                ("a spawned block", "move the block into a function, and spawn a call of that")
            }
            _ => return Ok(()),
        };
        Err(self.error_with_help(span, format!("`{keyword}` cannot leave {what}"), help))
    }
}

fn suits_main(signature: &Signature) -> bool {
    let fits = |ty: &Type| ty.matches(&Type::INT) || ty.matches(&Type::UNSIGNED) || ty.is_pointer();
    (signature.result.is_void() || fits(&signature.result))
        && !signature.is_variadic
        && signature.parameters.iter().all(fits)
}
