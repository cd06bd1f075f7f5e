//! The arithmetic of `#if`.

use super::lexer::Lexeme;
use super::{NESTING_LIMIT, Preprocessor, Result, too_deep};
use crate::source::{Diagnostic, Span};
use crate::token::TokenKind;

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self, line: &[Lexeme], span: Span) -> Result<bool> {
        self.is_in_condition = true;
        let lexemes = self.expand_alone(line, span)?;
        self.is_in_condition = false;
        let mut parser = Parser { rest: &lexemes, span, depth: 0 };
        let value = parser.expression(0, true)?;
        if !parser.rest.is_empty() {
            return Err(parser.unexpected());
        }
        Ok(value.bits != 0)
    }

    /// Reads the operand of `defined`.
    pub(super) fn defined_operator(&mut self, operator: &Lexeme) -> Result<Lexeme> {
        let mut name = self.next_unexpanded()?;
        if name.as_ref().is_some_and(|open| open.is("(")) {
            name = self.next_unexpanded()?;
            let is_closed = self.next_unexpanded()?.is_some_and(|close| close.is(")"));
            name = name.filter(|_| is_closed);
        }
        let Some(name) = name.filter(Lexeme::is_word) else {
            return Err(Diagnostic::error(operator.span, "`defined` needs the name of a macro"));
        };
        let value = if self.macros.contains_key(&name.text) { "1" } else { "0" };
        Ok(Lexeme::new(TokenKind::Number, value, operator.span))
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
}

struct Parser<'line> {
    rest: &'line [Lexeme],
    span: Span,
    depth: usize,
}

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 11] = [
    &["?"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Parser<'_> {
    /// Takes operators of `loosest` and tighter. Only a part that `is_live` can divide by zero.
    fn expression(&mut self, loosest: usize, is_live: bool) -> Result<Value> {
        if self.depth > NESTING_LIMIT {
            return Err(too_deep("the parts of this condition", self.span));
        }
        self.depth += 1;
        let mut left = self.operand(is_live)?;
        while let Some((operator, rest)) = self.rest.split_first()
            && let Some(level) = OPERATORS.iter().position(|all| all.contains(&&*operator.text))
            && level >= loosest
        {
            self.rest = rest;
            let is_true = left.bits != 0;
            left = if operator.is("?") {
                let then = self.expression(0, is_live && is_true)?;
                self.expect(":")?;
                let otherwise = self.expression(0, is_live && !is_true)?;
                let bits = if is_true { then.bits } else { otherwise.bits };
                Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned }
            } else {
                let is_decided = operator.is(if is_true { "||" } else { "&&" });
                let right = self.expression(level + 1, is_live && !is_decided)?;
                let value = apply(&operator.text, left, right).or((!is_live).then_some(left));
                value
                    .ok_or_else(|| Diagnostic::error(operator.span, "division by zero in `#if`"))?
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self, is_live: bool) -> Result<Value> {
        let Some((first, rest)) = self.rest.split_first() else { return Err(self.unexpected()) };
        let literal = match (first.kind, &*first.text) {
            (_, "(") => {
                self.rest = rest;
                let value = self.expression(0, is_live)?;
                return self.expect(")").map(|()| value);
            }
            (_, operator @ ("+" | "-" | "~" | "!")) => {
                self.rest = rest;
                let value = self.expression(OPERATORS.len(), is_live)?;
                return Ok(match operator {
                    "-" => Value { bits: value.bits.wrapping_neg(), ..value },
                    "~" => Value { bits: !value.bits, ..value },
                    "!" => signed(value.bits == 0),
                    _ => value,
                });
            }
            (Some(TokenKind::Word), _) => Some(signed(0)),
            (Some(TokenKind::Number), text) => integer(text),
            (Some(TokenKind::Character), text) => character(text).map(signed),
            _ => None,
        };
        let value = literal.ok_or_else(|| self.unexpected())?;
        self.rest = rest;
        Ok(value)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        match self.rest {
            [first, rest @ ..] if first.is(text) => self.rest = rest,
            _ => return Err(self.unexpected()),
        }
        Ok(())
    }

    fn unexpected(&self) -> Diagnostic {
        match self.rest.first() {
            Some(next) => {
                Diagnostic::error(next.span, format!("unexpected `{}` in `#if`", next.text))
                    .with_help("a condition can use only whole numbers, macros and `defined`")
            }
            None => Diagnostic::error(self.span, "this condition is incomplete"),
        }
    }
}

fn signed(bits: impl Into<i64>) -> Value {
    Value { bits: bits.into(), is_unsigned: false }
}

/// `None` for a division by zero.
fn apply(operator: &str, left: Value, right: Value) -> Option<Value> {
    let is_shift = matches!(operator, "<<" | ">>");
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    let widen = |bits: i64| if is_unsigned { i128::from(bits as u64) } else { i128::from(bits) };
    let (left, right) = (widen(left.bits), widen(right.bits));
    let number = |value: i128| Value { bits: value as i64, is_unsigned };
    Some(match operator {
        "||" => signed(left != 0 || right != 0),
        "&&" => signed(left != 0 && right != 0),
        "==" => signed(left == right),
        "!=" => signed(left != right),
        "<" => signed(left < right),
        ">" => signed(left > right),
        "<=" => signed(left <= right),
        ">=" => signed(left >= right),
        "|" => number(left | right),
        "^" => number(left ^ right),
        "&" => number(left & right),
        "<<" => number(left << right.clamp(0, 64)),
        ">>" => number(left >> right.clamp(0, 64)),
        "+" => number(left + right),
        "-" => number(left - right),
        "*" => number(left.wrapping_mul(right)),
        "/" => number(left.checked_div(right)?),
        _ => number(left.checked_rem(right)?),
    })
}

fn integer(text: &str) -> Option<Value> {
    let text = text.to_ascii_lowercase();
    let number = text.trim_end_matches(['u', 'l']);
    let (digits, radix) = match number.as_bytes() {
        [b'0', b'x', ..] => (&number[2..], 16),
        [b'0', b'b', ..] => (&number[2..], 2),
        [b'0', ..] => (number, 8),
        _ => (number, 10),
    };
    let bits = u64::from_str_radix(digits, radix).ok()? as i64;
    Some(Value { bits, is_unsigned: text.contains('u') || bits < 0 })
}

fn character(text: &str) -> Option<i64> {
    let (prefix, body) = text.strip_suffix('\'')?.split_once('\'')?;
    let code = match body.as_bytes() {
        [b'\\', b'x', ..] => u32::from_str_radix(&body[2..], 16).ok()?,
        [b'\\', b'0'..=b'7', ..] => u32::from_str_radix(&body[1..], 8).ok()?,
        // These escapes stand for the codes from 7 on, in this order.
        [b'\\', letter] => match b"abtnvfr".iter().position(|known| known == letter) {
            Some(index) => 7 + index as u32,
            None => u32::from(*letter),
        },
        _ => body.parse::<char>().ok()?.into(),
    };
    Some(if prefix.is_empty() { (code as i8).into() } else { code.into() })
}
