//! Blocks, labels and the simple statements.

use super::attribute::Attributes;
use super::{Parser, is_name, keyword};
use crate::front::check::{Checked, Reported, Scope};
use crate::token::TokenKind;

impl Parser<'_> {
    /// "{" (label* (declaration | statement))* "}", in the scope that is open
    pub(super) fn braced_items(&mut self) -> Checked<()> {
        let opening = self.expect("{")?;
        while !self.eat("}") {
            if self.is_done() {
                return Err(self.fatal(
                    opening,
                    "this `{` is never closed",
                    "a `}` is missing, here or in a block inside",
                ));
            }
            self.recovering(Self::block_item);
        }
        Ok(())
    }

    /// statement = label* (block | selection | iteration | jump | cilk | expression? ";")
    pub(super) fn statement(&mut self) -> Checked<()> {
        self.labels()?;
        if self.at_declaration() {
            let message = "a declaration cannot be the whole body of an `if` or a loop";
            return Err(self.check.error_with_help(
                self.peek().span,
                message,
                "put braces around the body",
            ));
        }
        self.unlabelled_statement()
    }

    /// The body of another statement. Its braces are not a further level of nesting.
    pub(super) fn body(&mut self) -> Checked<()> {
        if self.at("{") { self.block() } else { self.nested(Self::statement) }
    }

    /// A body whose variables live on until the caller ends them, after its sync.
    pub(super) fn open_body(&mut self) -> Checked<()> {
        self.check.push_scope(Scope::default());
        self.nested(if self.at("{") { Self::braced_items } else { Self::statement })
    }

    /// expression? ";"
    pub(super) fn expression_statement(&mut self) -> Checked<()> {
        if !self.at(";") {
            let expression = self.expression()?;
            self.check.expression_statement(expression)?;
        }
        self.expect_semicolon()
    }

    pub(super) fn no_assembly(&mut self) -> Reported {
        let message = "inline assembly is not supported, since the program runs as WebAssembly";
        let help =
            "write it in C; for timing use `clock_gettime`, and for fences `__sync_synchronize()`";
        self.check.error_with_help(self.peek().span, message, help)
    }

    fn block_item(&mut self) -> Checked<()> {
        self.labels()?;
        if self.at("}") {
            Ok(())
        } else if self.at_declaration() {
            self.declaration()
        } else {
            self.unlabelled_statement()
        }
    }

    fn block(&mut self) -> Checked<()> {
        let mark = self.check.mark();
        self.open_body()?;
        self.check.leave_to(mark, self.previous_span());
        Ok(())
    }

    /// label = (name | "case" constant | "default") ":"
    fn labels(&mut self) -> Checked<()> {
        loop {
            if self.at("case") || self.at("default") {
                self.case_label()?;
            } else if self.next_is(":") && is_name(self.peek()) && &*self.peek_at(2).text != ":" {
                let name = self.expect_name("a label")?;
                self.advance();
                self.check.place_named_label(&name)?;
            } else if self.at("__extension__") && self.is_type_at(1) {
                self.advance();
            } else if !self.skip_statement_attribute()? {
                return Ok(());
            }
        }
    }

    /// As in `__attribute__((fallthrough));`.
    fn skip_statement_attribute(&mut self) -> Checked<bool> {
        let start = self.position;
        self.attributes(&mut Attributes::default())?;
        if !self.at(";") {
            self.position = start;
        }
        Ok(self.position > start)
    }

    fn unlabelled_statement(&mut self) -> Checked<()> {
        match self.text() {
            _ if self.peek().kind == TokenKind::GrainPragma => self.grain_pragma(),
            "{" => self.block(),
            "if" => self.if_statement(),
            "switch" => self.switch_statement(),
            "while" => self.while_statement(),
            "do" => self.do_statement(),
            "for" => self.for_statement(),
            "break" | "continue" | "return" | "goto" => self.jump_statement(),
            "_Cilk_spawn" => self.spawn_statement(),
            "_Cilk_sync" => self.sync_statement(),
            "_Cilk_scope" => self.scope_statement(),
            "_Cilk_for" => self.parallel_for(None),
            "else" => {
                let help = "look for a `;` straight after the `if (...)`, or missing braces around its body";
                Err(self.check.error_with_help(self.peek().span, "this `else` has no `if`", help))
            }
            word if keyword::is_assembly(word) => self.assembly_statement(),
            _ => self.expression_statement(),
        }
    }

    /// jump = ("break" | "continue" | "return" expression? | "goto" name) ";"
    fn jump_statement(&mut self) -> Checked<()> {
        let (word, span) = (self.text(), self.advance());
        match word {
            "return" => {
                let value =
                    if self.at(";") || self.at("}") { None } else { Some(self.expression()?) };
                self.check.return_statement(value, span)?;
            }
            "goto" if self.at("*") => {
                return Err(self.check.error_with_help(
                    span,
                    "a computed `goto` is not supported",
                    "use a `switch`",
                ));
            }
            "goto" => {
                let name = self.expect_name("a label")?;
                self.check.goto(name);
            }
            _ => self.check.break_or_continue(word == "break", span)?,
        }
        self.expect_semicolon()
    }

    /// Only the empty `asm volatile("" ...)` is accepted, with which benchmarks keep a value alive.
    fn assembly_statement(&mut self) -> Checked<()> {
        let opening = 1 + usize::from(!self.next_is("("));
        let text = |ahead| &*self.peek_at(opening + ahead).text;
        if text(0) != "(" || text(1) != "\"\"" || !matches!(text(2), ":" | "::" | ")") {
            return Err(self.no_assembly());
        }
        self.position += opening;
        self.skip_parentheses();
        self.expect_semicolon()
    }
}
