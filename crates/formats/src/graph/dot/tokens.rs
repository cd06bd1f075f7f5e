//! DOT's words and signs.

use std::borrow::Cow;

use crate::graph::{Outcome, Problem, markup, split_line};

pub struct Tokens<'text> {
    /// It never begins with white space or a comment.
    pub rest: &'text str,
}

/// What DOT calls an ID.
pub struct Word<'text> {
    pub text: Cow<'text, str>,
    /// As it stands in the file, inside its quotes.
    pub written: &'text str,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Bare,
    Quoted,
    Html,
}

impl<'text> Tokens<'text> {
    pub fn new(text: &'text str) -> Tokens<'text> {
        let mut tokens = Tokens { rest: text };
        tokens.advance(0);
        tokens
    }

    pub fn take(&mut self, sign: &str) -> bool {
        let is_there = self.rest.starts_with(sign);
        if is_there {
            self.advance(sign.len());
        }
        is_there
    }

    pub fn require(&mut self, sign: &str) -> Outcome<'text> {
        if self.take(sign) {
            Ok(())
        } else {
            Err(Problem::expected(&format!("“{sign}”"), self.rest))
        }
    }

    /// `what` is what a message says was expected.
    pub fn word(&mut self, what: &str) -> Outcome<'text, Word<'text>> {
        match self.rest.chars().next() {
            Some('"' | '“') => {
                let mut word = self.quoted()?;
                while self.take("+") {
                    word.text.to_mut().push_str(&self.quoted()?.text);
                }
                Ok(word)
            }
            Some('<') => self.html(),
            _ => self.bare().ok_or_else(|| Problem::expected(what, self.rest)),
        }
    }

    /// More than Graphviz takes without quotes: `5ms` and `1e-3` are one word each.
    fn bare(&mut self) -> Option<Word<'text>> {
        let text = self.rest;
        let is_digit_at = |at: usize| {
            text.as_bytes().get(at).is_some_and(|&byte| byte.is_ascii_digit() || byte == b'.')
        };
        let goes_on = |&(at, letter): &(usize, char)| match letter {
            '-' | '+' => {
                let is_exponent = is_digit_at(0) && text[..at].ends_with(['e', 'E']);
                is_digit_at(at + 1) && (at == 0 || is_exponent)
            }
            '_' | '.' => true,
            _ => letter.is_ascii_alphanumeric() || !(letter.is_ascii() || letter.is_whitespace()),
        };
        let end = text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at);
        let written = Some(&text[..end]).filter(|word| !word.is_empty())?;
        self.advance(end);
        Some(Word { text: written.into(), written, style: Style::Bare })
    }

    /// Slides and word processors turn quotes into curly ones.
    fn quoted(&mut self) -> Outcome<'text, Word<'text>> {
        let start = self.rest;
        let inside = start.strip_prefix(['"', '“']);
        let inside = inside.ok_or_else(|| Problem::expected("text in quotes", start))?;
        let closing = if start.starts_with('"') { '"' } else { '”' };
        let mut is_escaped = false;
        let end = inside.find(|letter| {
            let ends = letter == closing && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            ends
        });
        let end = end.ok_or_else(|| Problem::at(start, "a quote is never closed"))?;
        let written = &inside[..end];
        self.rest = inside;
        self.advance(end + closing.len_utf8());
        let text = match written.contains('\\') {
            true => written.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into(),
            false => written.into(),
        };
        Ok(Word { text, written, style: Style::Quoted })
    }

    fn html(&mut self) -> Outcome<'text, Word<'text>> {
        let (start, mut depth) = (self.rest, 0);
        let end = start.find(|letter| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            depth == 0
        });
        let end = end.ok_or_else(|| Problem::at(start, "a “<” is never closed"))?;
        self.advance(end + 1);
        let written = &start[1..end];
        Ok(Word { text: markup::plain_text(written).into(), written, style: Style::Html })
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
        while self.rest.starts_with(['/', '#']) {
            let after = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                Some(split_line(self.rest).1)
            } else {
                self.rest.strip_prefix("/*").and_then(|comment| Some(comment.split_once("*/")?.1))
            };
            let Some(after) = after else { return };
            self.rest = after.trim_start();
        }
    }
}

impl Word<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.style == Style::Bare && self.text.eq_ignore_ascii_case(keyword)
    }

    /// The text as Graphviz shows it, on one line. `None` if that is just the task's id.
    pub fn as_label(&self) -> Option<Cow<'_, str>> {
        if self.style != Style::Quoted || !self.text.contains(['\\', '\n', '\r']) {
            return Some(Cow::Borrowed(&self.text));
        }
        let (mut label, mut letters) = (String::new(), self.text.chars());
        while let Some(letter) = letters.next() {
            let escaped = if letter == '\\' { letters.next() } else { None };
            match (letter, escaped) {
                ('\n' | '\r', _) | (_, Some('n' | 'l' | 'r')) => {
                    label.extend((!label.ends_with(' ')).then_some(' '));
                }
                (_, Some('N')) => label.push(OWN_ID),
                _ => label.push(escaped.unwrap_or(letter)),
            }
        }
        (label.chars().ne([OWN_ID])).then(|| label.into())
    }
}

/// Stands in a label for the task's id. It is one of Unicode's noncharacters, which no text has.
pub const OWN_ID: char = '\u{fdd0}';
