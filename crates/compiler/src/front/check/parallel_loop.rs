//! `cilk_for`: counting the iterations beforehand, and giving each its own loop variable.

use super::{Checked, Checker, Name, Reported, Scope, Symbol};
use crate::front::tree::{Action, ExprId, ExprKind, LocalId, Piece, RegionKind, Statement, Update};
use crate::front::types::Type;
use crate::ir::{BinaryOp, UnaryOp};
use crate::source::Span;

/// What follows the first `;` of a `cilk_for`.
pub struct LoopHeader {
    pub condition: ExprId,
    pub step: ExprId,
    pub grain: Option<ExprId>,
    /// Whether the loop declares its variable.
    pub declares: bool,
    pub span: Span,
}

/// The loop variable is `start` in iteration 0, and moves by `stride` in the direction of `op`.
#[derive(Clone, Copy)]
struct Induction {
    variable: LocalId,
    start: ExprId,
    op: BinaryOp,
    stride: ExprId,
}

impl Checker {
    /// Starts the body, which [`Checker::end_task`] ends. Gives what has to run after the loop.
    pub fn begin_parallel_loop(&mut self, header: &LoopHeader) -> Checked<Option<ExprId>> {
        let span = header.span;
        let mut effects = Vec::new();
        let induction = self.induction(header, &mut effects)?;
        let count = self.count_iterations(induction, header.condition, &mut effects)?;
        let count = self.share(count, &mut effects);
        let grain = header.grain.map(|grain| self.grain(grain)).transpose()?;
        effects.into_iter().for_each(|effect| self.emit(Action::Evaluate(effect), span));

        self.enter_region(RegionKind::LoopBody, span)?;
        let index = self.new_temporary();
        self.emit(Action::ParallelFor { task: self.region().task, index, count, grain }, span);
        let index = self.add(ExprKind::Temporary(index), Type::LONG, span);
        self.declare_loop_variable(induction, index)?;

        if header.declares {
            return Ok(None);
        }
        let outer = self.local(induction.variable, span);
        let last = self.value_in_iteration(induction, count)?;
        self.assign(outer, last).map(Some)
    }

    pub(super) fn warn_if_loop_variable(&mut self, target: ExprId) {
        if let ExprKind::Local(local) = self.unit[target].kind
            && self.flow.loop_variables.binary_search_by_key(&local.0, |it| it.0).is_ok()
        {
            let message =
                "changing the variable of a `cilk_for` does not change which iterations run";
            self.warn(self.span(target), message, None);
        }
    }

    fn grain(&mut self, operand: ExprId) -> Checked<ExprId> {
        let grain = self.integer_value(operand, "the grain")?;
        if self.unit[grain].as_integer().is_some_and(|grain| grain < 0) {
            return Err(self.error(self.span(grain), "the grain cannot be negative"));
        }
        Ok(self.convert(grain, &Type::LONG))
    }

    fn declare_loop_variable(&mut self, induction: Induction, index: ExprId) -> Checked<()> {
        let outer = &self.unit[induction.variable];
        let name = Name { text: outer.name.clone(), span: outer.span };
        let own = self.new_local(name.text.clone(), outer.ty.clone(), name.span);
        let value = self.value_in_iteration(induction, index)?;
        self.emit(
            Action::Initialise(own, vec![Piece { offset: 0, bits: None, value }]),
            self.span(index),
        );
        self.flow.loop_variables.push(own);
        self.push_scope(Scope::default());
        self.bind(&name, Symbol::Local(own))
    }

    fn value_in_iteration(&mut self, induction: Induction, index: ExprId) -> Checked<ExprId> {
        let (ty, span) = (self.ty(induction.start), self.span(index));
        let steps_ty = if ty.is_pointer() { Type::INT } else { ty.promoted() };
        let (index, stride) =
            (self.convert(index, &steps_ty), self.convert(induction.stride, &steps_ty));
        let moved = self.apply(BinaryOp::Mul, index, stride);
        let value = self.binary(induction.op, induction.start, moved, span)?;
        Ok(self.convert(value, &ty))
    }

    fn induction(&mut self, header: &LoopHeader, effects: &mut Vec<ExprId>) -> Checked<Induction> {
        let span = self.span(header.step);
        let Some((variable, mut op, stride)) = self.split_step(header.step) else {
            let message = "a `cilk_for` must add to or subtract from one local variable";
            let help = "write `i++`, `i--`, `i += step` or `i -= step`, and compute other values from `i` in the body";
            return Err(self.error_with_help(span, message, help));
        };
        if self.unit[variable].ty.is_real() {
            let message = "the variable of a `cilk_for` must be an integer or a pointer";
            return Err(self.error_with_help(
                span,
                message,
                "count with an integer, and scale it in the body",
            ));
        }
        let stride = self.integer_value(stride, "the step of a `cilk_for`")?;
        let mut stride = self.convert(stride, &Type::LONG);
        match self.unit[stride].as_integer() {
            Some(0) => return Err(self.error(span, "the step of a `cilk_for` cannot be 0")),
            Some(..0) => {
                stride = self.negate(stride, span)?;
                op = if op == BinaryOp::Add { BinaryOp::Sub } else { BinaryOp::Add };
            }
            _ => {}
        }
        let start = match self.flow.body.statements.last() {
            Some(Statement { action: Action::Initialise(local, pieces), .. })
                if *local == variable
                    && pieces.len() == 1
                    && self.unit[pieces[0].value].is_constant() =>
            {
                pieces[0].value
            }
            _ => self.read_local(variable, header.span),
        };
        Ok(Induction {
            variable,
            start: self.share(start, effects),
            op,
            stride: self.share(stride, effects),
        })
    }

    /// `i++`, `i -= k`, `i = i + k` and the like, as variable, operator and amount.
    fn split_step(&self, step: ExprId) -> Option<(LocalId, BinaryOp, ExprId)> {
        let (target, op, amount) = match self.unit[step].kind {
            ExprKind::Update(Update { target, operator, operand, .. }) => {
                (target, operator?, operand)
            }
            ExprKind::Assign { target, value } if self.unit[target].ty.is_arithmetic() => {
                let ExprKind::Local(variable) = self.unit[target].kind else { return None };
                match self.unit[self.without_conversions(value)].kind {
                    ExprKind::Binary(op, left, right) if self.reads(left, variable) => {
                        (target, op, right)
                    }
                    ExprKind::Binary(op @ BinaryOp::Add, left, right)
                        if self.reads(right, variable) =>
                    {
                        (target, op, left)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let ExprKind::Local(variable) = self.unit[target].kind else { return None };
        matches!(op, BinaryOp::Add | BinaryOp::Sub).then_some((variable, op, amount))
    }

    fn reads(&self, value: ExprId, variable: LocalId) -> bool {
        let ExprKind::Load(object) = self.unit[self.without_conversions(value)].kind else {
            return false;
        };
        matches!(self.unit[object].kind, ExprKind::Local(local) if local == variable)
    }

    /// The condition as `variable op limit`.
    fn split_condition(
        &mut self,
        condition: ExprId,
        variable: LocalId,
    ) -> Checked<(BinaryOp, ExprId)> {
        use BinaryOp::*;
        if let ExprKind::Binary(op, left, right) = self.unit[condition].kind {
            let (as_written, mirrored) = match op {
                Less | LessUnsigned => (Less, Greater),
                LessEqual | LessEqualUnsigned => (LessEqual, GreaterEqual),
                Greater | GreaterUnsigned => (Greater, Less),
                GreaterEqual | GreaterEqualUnsigned => (GreaterEqual, LessEqual),
                NotEqual => (NotEqual, NotEqual),
                _ => return Err(self.bad_condition(condition, variable)),
            };
            if self.reads(left, variable) {
                return Ok((as_written, right));
            }
            if self.reads(right, variable) {
                return Ok((mirrored, left));
            }
        }
        Err(self.bad_condition(condition, variable))
    }

    fn bad_condition(&mut self, condition: ExprId, variable: LocalId) -> Reported {
        let name = self.unit[variable].name.clone();
        let message = format!(
            "a `cilk_for` must compare `{name}` itself with a limit, so that its iterations can be counted first"
        );
        let help = format!("write `{name} < limit`, or use `<=`, `>`, `>=` or `!=`");
        self.error_with_help(self.span(condition), message, help)
    }

    fn count_iterations(
        &mut self,
        induction: Induction,
        condition: ExprId,
        effects: &mut Vec<ExprId>,
    ) -> Checked<ExprId> {
        use BinaryOp::*;
        let span = self.span(condition);
        let (mut comparison, limit) = self.split_condition(condition, induction.variable)?;
        if comparison == NotEqual {
            comparison = if induction.op == Add { Less } else { Greater };
        }
        let rises = matches!(comparison, Less | LessEqual);
        let mut stride = induction.stride;
        if rises != (induction.op == Add) {
            if self.unit[stride].is_constant() {
                return Err(self.error(span, "this `cilk_for` steps away from its limit"));
            }
            stride = self.negate(stride, span)?;
        }
        let limit = self.whole_limit(limit, comparison);
        let limit = self.share(limit, effects);
        let start = self.convert(induction.start, &self.ty(limit));
        let runs = self.apply(comparison, start, limit);

        let (low, high) = if rises { (start, limit) } else { (limit, start) };
        let distance = self.steps_between(low, high, span)?;
        let is_inclusive = matches!(comparison, LessEqual | GreaterEqual);
        let mut count = distance;
        if is_inclusive || self.unit[stride].as_integer() != Some(1) {
            let stride = self.convert(stride, &Type::SIZE);
            let reach = self.apply_constant(Sub, distance, i64::from(!is_inclusive));
            let further = self.apply(Div, reach, stride);
            count = self.apply_constant(Add, further, 1);
        }
        if self.unit[limit].ty.register() == crate::ir::Type::I64 {
            // No run gets through 2^63 iterations, but the count must not look negative.
            count = self.apply_constant(And, count, i64::MAX);
        }
        let count = self.convert(count, &Type::LONG);
        let none = self.integer(0, Type::LONG, span);
        Ok(self.choose(runs, count, none, span))
    }

    /// The integer that a floating limit, as in `i < sqrt(n)`, amounts to.
    fn whole_limit(&mut self, limit: ExprId, comparison: BinaryOp) -> ExprId {
        if !self.unit[limit].ty.is_real() {
            return limit;
        }
        let rounds_up = matches!(comparison, BinaryOp::Less | BinaryOp::GreaterEqual);
        let op = if rounds_up { UnaryOp::Ceil } else { UnaryOp::Floor };
        let rounded = self.add(ExprKind::Unary(op, limit), self.ty(limit), self.span(limit));
        self.convert(rounded, &Type::LONG)
    }

    /// `high - low` as an `unsigned long`, given that it is not negative.
    fn steps_between(&mut self, low: ExprId, high: ExprId, span: Span) -> Checked<ExprId> {
        let difference = match self.unit[low].ty.as_integer() {
            Some(integer) => {
                let ty = Type::integer(integer.to_unsigned());
                let (low, high) = (self.convert(low, &ty), self.convert(high, &ty));
                self.apply(BinaryOp::Sub, high, low)
            }
            None => self.distance(high, low, span)?,
        };
        Ok(self.convert(difference, &Type::SIZE))
    }
}
