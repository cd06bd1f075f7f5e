//! Syntax errors, and going on after any error with the next statement or declaration.

use super::{Parser, is_name, keyword};
use crate::front::check::{Checked, Reported};
use crate::source::Span;
use crate::token::TokenKind;

impl Parser<'_> {
    /// Reads one statement or declaration, and skips the rest of it if it is wrong.
    pub(super) fn recovering(&mut self, parse: fn(&mut Self) -> Checked<()>) {
        let (start, mark, switches) = (self.position, self.check.mark(), self.switches.len());
        let spawns = self.check.pending_spawn_count();
        if parse(self).and_then(|()| self.check.forbid_spawns_after(spawns)).is_err() {
            self.check.recover_to(mark);
            self.switches.truncate(switches);
            if !self.check.has_given_up {
                self.skip_statement(start);
            }
        }
    }

    /// A `;` that is missing at the end of a line is reported, and then taken as read.
    pub(super) fn expect_semicolon(&mut self) -> Checked<()> {
        if self.eat(";") {
            return Ok(());
        }
        let is_plain_slip = self.at("}") || (self.starts_line() && !self.at("{"));
        let reported = self.missing(";");
        if is_plain_slip { Ok(()) } else { Err(reported) }
    }

    /// A closing mark that is missing belongs after the previous token.
    pub(super) fn missing(&mut self, text: &str) -> Reported {
        let closes = matches!(text, ";" | ")" | "]" | "}");
        if !closes || self.position == 0 || self.at("::") {
            return self.unexpected(&format!("`{text}`"));
        }
        let previous = self.previous_span();
        let spelling = &self.tokens[self.position - 1].text;
        // What a macro produced has the span of the macro's use, which is then marked whole.
        let is_spelled_there = previous.start as usize + spelling.len() == previous.end as usize;
        let last = spelling.char_indices().last().filter(|_| is_spelled_there);
        let end = Span { start: previous.start + last.map_or(0, |(at, _)| at as u32), ..previous };
        let before =
            if self.starts_line() { String::new() } else { format!(", before {}", self.found()) };
        self.check.error(end, format!("a `{text}` is missing here{before}"))
    }

    pub(super) fn unexpected(&mut self, wanted: &str) -> Reported {
        if self.at("::") || (self.at(":") && self.next_is(":")) {
            return self.cpp("`::`", "leave out the namespace, and use C's own headers");
        }
        let span = if self.at_end() { self.previous_span() } else { self.peek().span };
        self.check.error(span, format!("expected {wanted}, but found {}", self.found()))
    }

    pub(super) fn cpp(&mut self, what: &str, help: &str) -> Reported {
        self.fatal(self.peek().span, &format!("{what} is C++, and only C is supported"), help)
    }

    /// An error after which the rest of the file cannot be understood.
    pub(super) fn fatal(&mut self, span: Span, message: &str, help: &str) -> Reported {
        let reported = self.check.error_with_help(span, message, help);
        self.check.has_given_up = true;
        reported
    }

    fn starts_line(&self) -> bool {
        self.at_end() || self.peek().span.line != self.previous_span().line
    }

    fn found(&self) -> String {
        match self.peek().kind {
            _ if self.at_end() => "the end of the file".to_string(),
            TokenKind::String => "a string".to_string(),
            TokenKind::GrainPragma => "a grain pragma".to_string(),
            TokenKind::PragmaEnd => "the end of the pragma".to_string(),
            _ => format!("`{}`", keyword::as_written(self.text())),
        }
    }

    /// Goes over the statement that began at `start` again, by its brackets alone.
    fn skip_statement(&mut self, start: usize) {
        let failed_at = std::mem::replace(&mut self.position, start);
        let (mut braces, mut header_depth) = (0u32, 0u32);
        let mut is_after_for = false;
        while !self.at_end() {
            let token = self.peek();
            match &*token.text {
                "}" if braces == 0 && self.position > start => return,
                "{" => (braces, header_depth) = (braces + 1, 0),
                "}" => braces = braces.saturating_sub(1),
                "(" if is_after_for || header_depth > 0 => header_depth += 1,
                ")" => header_depth = header_depth.saturating_sub(1),
                _ if is_name(token) && self.may_be_declared(start) => {
                    self.check.suspects.insert(token.text.clone());
                }
                _ => {}
            }
            is_after_for = matches!(&*token.text, "for" | "_Cilk_for");
            self.advance();
            let goes_on = matches!(self.text(), ";" | "," | ")" | "." | "[" | "while");
            let ends = &*token.text == ";" || (&*token.text == "}" && !goes_on);
            if ends
                && braces == 0
                && header_depth == 0
                && self.position >= failed_at
                && !self.at("else")
            {
                return;
            }
        }
    }

    /// Whether the name here stands where a declarator or a label could.
    fn may_be_declared(&self, start: usize) -> bool {
        let before = &self.tokens[self.position.saturating_sub(1).max(start)];
        let follows_type = before.kind == TokenKind::Word && self.position > start;
        follows_type || matches!(&*before.text, "*" | "," | "}" | ")") || self.next_is(":")
    }
}
