//! A recursive-descent parser that hands each construct to the checker as soon as it has read it.

mod attribute;
mod builtin;
mod cilk;
mod control;
mod declaration;
mod declarator;
mod expression;
mod initialiser;
mod keyword;
mod literal;
mod primary;
mod recovery;
mod specifier;
mod statement;
mod tagged;

use super::NESTING_LIMIT;
use super::check::{Checked, Checker, Name};
use crate::source::Span;
use crate::token::{Token, TokenKind};

/// translation-unit = declaration*
pub fn parse(tokens: &[Token], check: &mut Checker) {
    let mut parser = Parser { tokens, position: 0, check, nesting: 0, switches: Vec::new() };
    while !parser.is_done() {
        parser.recovering(Parser::top_level_declaration);
    }
}

struct Parser<'a> {
    /// Not empty. The last stands for the end.
    tokens: &'a [Token],
    position: usize,
    check: &'a mut Checker,
    nesting: u32,
    switches: Vec<control::Switch>,
}

impl<'a> Parser<'a> {
    fn peek_at(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &'a Token {
        self.peek_at(0)
    }

    /// Literals keep their quotes, so the text alone tells a keyword or a punctuator.
    fn text(&self) -> &'a str {
        &self.peek().text
    }

    fn at(&self, text: &str) -> bool {
        self.text() == text
    }

    fn next_is(&self, text: &str) -> bool {
        &*self.peek_at(1).text == text
    }

    fn at_end(&self) -> bool {
        self.position + 1 >= self.tokens.len()
    }

    fn is_done(&self) -> bool {
        self.at_end() || self.check.has_given_up
    }

    fn advance(&mut self) -> Span {
        let span = self.peek().span;
        self.position += usize::from(!self.at_end());
        span
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.at(text);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, text: &str) -> Checked<Span> {
        if self.at(text) { Ok(self.advance()) } else { Err(self.missing(text)) }
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    /// From `start` to the last token that was read.
    fn span_from(&self, start: Span) -> Span {
        start.through(self.previous_span())
    }

    fn eat_name(&mut self) -> Option<Name> {
        let token = self.peek();
        (is_name(token) && !self.at_end())
            .then(|| Name { text: token.text.clone(), span: self.advance() })
    }

    fn expect_name(&mut self, what: &str) -> Checked<Name> {
        self.eat_name().ok_or_else(|| self.unexpected(what))
    }

    /// Every recursive rule goes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        // The function's body and the statement itself are not what a reader would call nesting.
        if self.nesting > NESTING_LIMIT + 2 || self.check.has_given_up {
            return Err(self.check.too_deep(self.peek().span));
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// "(" item ")"
    fn parenthesised<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.expect("(")?;
        let item = self.nested(parse)?;
        self.expect(")")?;
        Ok(item)
    }
}

fn is_name(token: &Token) -> bool {
    token.kind == TokenKind::Word && !keyword::is_keyword(&token.text)
}
