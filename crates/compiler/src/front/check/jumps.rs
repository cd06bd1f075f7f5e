//! Labels, and the jumps that C allows between regions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Checked, Checker, Name, Reported, advice};
use crate::front::tree::{self, Action, ExprId, Label, LabelId, RegionId, RegionKind};
use crate::front::types::Type;
use crate::source::Span;

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    pub on_break: Option<LabelId>,
    pub on_continue: Option<LabelId>,
}

/// The labels that a function names, and its `goto`s, which are checked at its end.
#[derive(Default)]
pub struct Named {
    /// Each with whether it has been placed.
    labels: FxHashMap<Rc<str>, (LabelId, bool)>,
    gotos: Vec<(Name, LabelId, RegionId)>,
}

impl Checker {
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
        self.flow.named.gotos.push((name, label, self.flow.region));
    }

    pub fn place_named_label(&mut self, name: &Name) -> Checked<()> {
        let (label, is_placed) = self.named_label(name);
        if is_placed {
            return Err(self.error(name.span, format!("there is already a label `{}`", name.text)));
        }
        self.flow.named.labels.insert(name.text.clone(), (label, true));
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

    pub(super) fn check_gotos(&mut self) {
        for (name, label, from) in std::mem::take(&mut self.flow.named.gotos) {
            // Each is reported, and none affects another.
            let _ = self.check_goto(&name, label, from);
        }
    }

    fn named_label(&mut self, name: &Name) -> (LabelId, bool) {
        self.flow.named.labels.get(&name.text).copied().unwrap_or_else(|| {
            let entry = (self.new_label(), false);
            self.flow.named.labels.insert(name.text.clone(), entry);
            entry
        })
    }

    fn check_goto(&mut self, name: &Name, label: LabelId, from: RegionId) -> Checked<()> {
        if !self.named_label(name).1 {
            if self.suspects.contains(&name.text) || self.has_given_up {
                return Ok(());
            }
            let placed = self.flow.named.labels.iter().filter(|(_, entry)| entry.1);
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
