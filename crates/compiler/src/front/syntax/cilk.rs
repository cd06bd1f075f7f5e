//! The Cilk statements.

use super::{Parser, keyword};
use crate::front::check::{Checked, LoopHeader};
use crate::front::tree::{Action, ExprId, RegionKind};
use crate::token::TokenKind;

impl Parser<'_> {
    /// "cilk_spawn" (call ";" | statement)
    ///
    /// As in OpenCilk, a call's arguments are computed before the spawn, and any other statement
    /// runs in the child as a whole.
    pub(super) fn spawn_statement(&mut self) -> Checked<()> {
        if self.spawns_plain_call() {
            return self.expression_statement();
        }
        let (span, mark) = (self.advance(), self.check.mark());
        self.check.begin_spawned_block(span)?;
        self.open_body()?;
        self.check.leave_to(mark, self.previous_span());
        self.check.end_task(self.previous_span());
        Ok(())
    }

    /// "cilk_sync" ";"
    pub(super) fn sync_statement(&mut self) -> Checked<()> {
        let span = self.advance();
        if self.at("(") {
            return Err(self.check.error_with_help(
                span,
                "`cilk_sync` is not a function",
                "write `cilk_sync;`",
            ));
        }
        self.check.sync(span);
        self.expect_semicolon()
    }

    /// "cilk_scope" statement
    pub(super) fn scope_statement(&mut self) -> Checked<()> {
        let (span, mark) = (self.advance(), self.check.mark());
        self.check.enter_region(RegionKind::CilkScope, span)?;
        self.open_body()?;
        self.check.leave_to(mark, self.previous_span());
        Ok(())
    }

    /// grain-pragma = GrainPragma "="? expression PragmaEnd parallel-for
    pub(super) fn grain_pragma(&mut self) -> Checked<()> {
        let span = self.advance();
        self.eat("=");
        let grain = self.expression()?;
        if self.peek().kind != TokenKind::PragmaEnd {
            return Err(self.unexpected("the end of the pragma"));
        }
        self.advance();
        if !self.at("_Cilk_for") {
            self.check.warn(
                span,
                "this grain is ignored, since no `cilk_for` comes straight after it",
                None,
            );
            return self.nested(Self::statement);
        }
        self.parallel_for(Some(grain))
    }

    /// parallel-for = "cilk_for" "(" loop-start expression ";" expression ")" statement
    pub(super) fn parallel_for(&mut self, grain: Option<ExprId>) -> Checked<()> {
        let (span, outside) = (self.advance(), self.check.mark());
        let declares = self.loop_start()?;
        let condition = self.loop_clause("a condition", ";")?;
        let step = self.loop_clause("a step", ")")?;
        self.warn_if_empty_body("cilk_for");

        let (header, iteration_end) = (self.check.mark(), self.check.new_label());
        let afterwards = self.check.begin_parallel_loop(&LoopHeader {
            condition,
            step,
            grain,
            declares,
            span,
        })?;
        self.check.targets().on_continue = Some(iteration_end);
        self.open_body()?;
        self.check.leave_to(header, self.previous_span());
        self.check.emit(Action::Label(iteration_end), span);
        self.check.end_task(self.previous_span());
        if let Some(afterwards) = afterwards {
            self.check.emit(Action::Evaluate(afterwards), span);
        }
        self.check.leave_to(outside, span);
        Ok(())
    }

    fn loop_clause(&mut self, what: &str, end: &str) -> Checked<ExprId> {
        if self.at(end) {
            let message =
                format!("a `cilk_for` needs {what}, so that its iterations can be counted first");
            return Err(self.check.error(self.peek().span, message));
        }
        let clause = self.expression()?;
        self.expect(end)?;
        Ok(clause)
    }

    /// Whether only names, members and brackets follow the `cilk_spawn`, ending in arguments.
    fn spawns_plain_call(&self) -> bool {
        let mut depth = 0u32;
        let mut previous = "";
        for token in &self.tokens[self.position + 1..] {
            let is_word =
                token.kind == TokenKind::Word && !keyword::is_statement_keyword(&token.text);
            match &*token.text {
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                ";" => return previous == ")",
                "." | "->" => {}
                // After `)`, a name shows a cast.
                _ if is_word && previous != ")" => {}
                _ => return false,
            }
            previous = &token.text;
        }
        false
    }
}
