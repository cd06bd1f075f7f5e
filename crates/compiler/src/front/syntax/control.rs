//! `if`, `switch` and the serial loops, which become labels and jumps.

use std::collections::BTreeMap;

use super::Parser;
use crate::front::check::{Checked, Scope, Targets};
use crate::front::tree::{Action, ExprId, ExprKind, LabelId};
use crate::front::types::Integer;

/// The most values that the cases of one `switch` may have, with ranges written out.
const CASE_LIMIT: u64 = 1 << 17;

pub struct Switch {
    ty: Integer,
    cases: BTreeMap<i64, LabelId>,
    default: Option<LabelId>,
    end: LabelId,
}

impl Parser<'_> {
    /// "if" test statement ("else" "if" test statement)* ("else" statement)?
    pub(super) fn if_statement(&mut self) -> Checked<()> {
        let end = self.check.new_label();
        loop {
            self.advance();
            let (condition, next) = (self.test()?, self.check.new_label());
            self.check.branch_unless(condition, next);
            self.warn_if_empty_body("if");
            self.body()?;
            let (has_else, span) = (self.at("else"), self.previous_span());
            if has_else {
                self.check.jump(end, span);
            }
            self.check.emit(Action::Label(next), span);
            if !(self.eat("else") && self.at("if")) {
                if has_else {
                    self.body()?;
                }
                self.check.emit(Action::Label(end), span);
                return Ok(());
            }
        }
    }

    /// "while" test statement
    pub(super) fn while_statement(&mut self) -> Checked<()> {
        let span = self.advance();
        let (top, end) = (self.check.new_label(), self.check.new_label());
        self.check.emit(Action::Label(top), span);
        let condition = self.test()?;
        self.check.branch_unless(condition, end);
        self.loop_body(end, top)?;
        self.check.jump(top, span);
        self.check.emit(Action::Label(end), span);
        Ok(())
    }

    /// "do" statement "while" test ";"
    pub(super) fn do_statement(&mut self) -> Checked<()> {
        let span = self.advance();
        let (top, next, end) =
            (self.check.new_target(), self.check.new_label(), self.check.new_target());
        self.check.emit(Action::Label(top), span);
        self.loop_body(end, next)?;
        let span = self.expect("while")?;
        self.check.emit(Action::Label(next), span);
        let condition = self.test()?;
        self.check.emit(Action::Branch { condition, then: top, otherwise: end }, span);
        self.check.emit(Action::Label(end), span);
        self.expect_semicolon()
    }

    /// "for" "(" loop-start expression? ";" expression? ")" statement
    pub(super) fn for_statement(&mut self) -> Checked<()> {
        let (span, mark) = (self.advance(), self.check.mark());
        self.loop_start()?;
        let [top, next, end] = [(); 3].map(|()| self.check.new_label());
        self.check.emit(Action::Label(top), span);
        if !self.at(";") {
            let condition = self.condition()?;
            self.check.branch_unless(condition, end);
        }
        self.expect(";")?;
        let step = if self.at(")") { None } else { Some(self.expression()?) };
        self.expect(")")?;
        self.loop_body(end, next)?;
        self.check.emit(Action::Label(next), span);
        if let Some(step) = step {
            self.check.expression_statement(step)?;
        }
        self.check.jump(top, span);
        self.check.emit(Action::Label(end), span);
        self.check.leave_to(mark, span);
        Ok(())
    }

    /// loop-start = declaration | expression? ";"
    ///
    /// Opens the loop's scope, and says whether it was a declaration.
    pub(super) fn loop_start(&mut self) -> Checked<bool> {
        self.expect("(")?;
        self.check.push_scope(Scope::default());
        let declares = self.at_declaration();
        if declares && self.next_is_name() && &*self.peek_at(2).text == ":" {
            return Err(self.cpp("a range `for`", "loop over the indices"));
        }
        if declares { self.declaration() } else { self.expression_statement() }.map(|()| declares)
    }

    /// "switch" "(" expression ")" statement
    pub(super) fn switch_statement(&mut self) -> Checked<()> {
        let span = self.advance();
        let value = self.parenthesised(Self::expression)?;
        let value = self.check.integer_value(value, "the value of a `switch`")?;
        let ty = self.check.ty(value).as_integer().unwrap_or(Integer::Int);
        let (end, position) = (self.check.new_target(), self.check.statements().len());
        self.check.emit(Action::Switch { value, cases: Vec::new(), default: end }, span);

        self.switches.push(Switch { ty, cases: BTreeMap::new(), default: None, end });
        let outer_break = self.check.targets().on_break.replace(end);
        self.body()?;
        self.check.targets().on_break = outer_break;
        if let Some(Switch { cases, default, .. }) = self.switches.pop() {
            let (cases, default) = (cases.into_iter().collect(), default.unwrap_or(end));
            self.check.statements()[position].action = Action::Switch { value, cases, default };
        }
        self.check.emit(Action::Label(end), span);
        Ok(())
    }

    /// ("case" constant ("..." constant)? | "default") ":"
    pub(super) fn case_label(&mut self) -> Checked<()> {
        let (word, start) = (self.text(), self.advance());
        let mut range = None;
        if word == "case" {
            let first = self.constant("a `case`")?;
            range = Some((first, if self.eat("...") { self.constant("a `case`")? } else { first }));
        }
        let span = self.span_from(start);
        self.expect(":")?;
        let Some(end) = self.switches.last().map(|switch| switch.end) else {
            return Err(self.check.error(span, format!("this `{word}` is not inside a `switch`")));
        };
        let label = self.check.place_case(end, span)?;
        let added = self.switches.last_mut().map_or(Ok(()), |switch| switch.add(range, label));
        added.map_err(|message| self.check.error(span, message))
    }

    pub(super) fn warn_if_empty_body(&mut self, word: &str) {
        let span = self.peek().span;
        let is_written = span.line == self.previous_span().line && span.end == span.start + 1;
        if self.at(";") && is_written && span.start == self.previous_span().end {
            let message = format!("this `;` is the whole body of the `{word}`");
            self.check.warn(span, message, Some("remove it".to_string()));
        }
    }

    fn loop_body(&mut self, on_break: LabelId, on_continue: LabelId) -> Checked<()> {
        let inner = Targets { on_break: Some(on_break), on_continue: Some(on_continue) };
        let outer = std::mem::replace(self.check.targets(), inner);
        self.body()?;
        *self.check.targets() = outer;
        Ok(())
    }

    /// test = "(" expression ")"
    fn test(&mut self) -> Checked<ExprId> {
        self.parenthesised(Self::condition)
    }

    fn condition(&mut self) -> Checked<ExprId> {
        let is_bare = !self.at("(");
        let expression = self.expression()?;
        if is_bare && matches!(self.check.unit[expression].kind, ExprKind::Assign { .. }) {
            let help = "to compare, write `==`; to assign, put another pair of brackets around it"
                .to_string();
            self.check.warn(self.check.span(expression), "this condition assigns", Some(help));
        }
        self.check.condition(expression)
    }
}

impl Switch {
    /// No range means `default`. Fails with a message.
    fn add(&mut self, range: Option<(i64, i64)>, label: LabelId) -> Result<(), String> {
        let Some((first, last)) = range else {
            let earlier = self.default.replace(label);
            return earlier
                .map_or(Ok(()), |_| Err("this `switch` already has a `default`".to_string()));
        };
        if last.abs_diff(first).saturating_add(self.cases.len() as u64) >= CASE_LIMIT {
            return Err(format!("a `switch` can have at most {CASE_LIMIT} values"));
        }
        match (first..=last).find(|&value| self.cases.insert(self.ty.wrap(value), label).is_some())
        {
            Some(value) => Err(format!("this `switch` already has a case for {value}")),
            None => Ok(()),
        }
    }
}
