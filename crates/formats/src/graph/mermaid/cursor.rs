//! The pieces of a Mermaid statement: ids, shapes and links.

use crate::graph::{LINE_ENDS, Outcome, Problem, split_line};

pub struct Cursor<'text> {
    pub rest: &'text str,
}

/// An open link, `---`, runs from left to right as an arrow does.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Forwards,
    Backwards,
    BothWays,
    /// It only guides the layout.
    Invisible,
}

/// What may stand inside a shape's outer brackets: `([stadium])`, `[(cylinder)]`, `[/slanted/]`.
const INNER_BRACKETS: [(char, &str, &str); 7] = [
    ('(', "((", "))"),
    ('(', "(", ")"),
    ('(', "[", "]"),
    ('[', "[", "]"),
    ('[', "(", ")"),
    ('{', "{", "}"),
    ('(', "-", "-"),
];

impl<'text> Cursor<'text> {
    /// Within the line.
    pub fn skip_spaces(&mut self) {
        let is_space = |letter: char| letter.is_whitespace() && !LINE_ENDS.contains(&letter);
        self.rest = self.rest.trim_start_matches(is_space);
    }

    pub fn take(&mut self, sign: &str) -> bool {
        self.skip_spaces();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    pub fn skip_line(&mut self) {
        self.rest = split_line(self.rest).1;
    }

    /// Text in quotes may hold a semicolon, or go on to the next line.
    pub fn skip_statement(&mut self) -> Outcome<'text> {
        let mut is_quoted = false;
        let length = self.rest.find(|letter| {
            is_quoted ^= letter == '"';
            !is_quoted && matches!(letter, '\n' | '\r' | ';')
        });
        let length = length.or((!is_quoted).then_some(self.rest.len()));
        self.advance(length.ok_or_else(|| Problem::at(self.rest, "a quote is never closed"))?);
        Ok(())
    }

    /// Whether a link follows, which may be on the next line.
    pub fn find_link(&mut self) -> bool {
        let below = self.rest.trim_start();
        if ["--", "==", "-."].iter().any(|stroke| below.starts_with(stroke)) {
            self.rest = below;
        }
        !self.is_at_end_of_statement()
    }

    pub fn is_at_end_of_statement(&mut self) -> bool {
        self.skip_spaces();
        let rest = self.rest;
        rest.is_empty() || rest.starts_with(['\n', '\r', ';']) || rest.starts_with("%%")
    }

    /// Empty if there is none here.
    pub fn id(&mut self) -> &'text str {
        self.skip_spaces();
        let text = self.rest;
        let goes_on = |&(at, letter): &(usize, char)| match letter {
            '-' | ':' | ',' => at > 0 && text[at + 1..].starts_with(char::is_alphanumeric),
            _ if letter.is_ascii() => letter.is_alphanumeric() || "_.!#$'*+?/\\".contains(letter),
            _ => !letter.is_whitespace(),
        };
        self.advance(text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at))
    }

    /// The text in the shape that follows an id, if one does.
    pub fn shape(&mut self) -> Outcome<'text, Option<&'text str>> {
        self.skip_spaces();
        let Some(opening) = self.rest.chars().next().filter(|it| "[({>".contains(*it)) else {
            return Ok(None);
        };
        let inside = self.bracketed()?.trim();
        let slants = ['/', '\\'];
        let slanted = || inside.strip_prefix(slants)?.strip_suffix(slants);
        let inner = INNER_BRACKETS
            .iter()
            .filter(|brackets| brackets.0 == opening)
            .find_map(|(_, opening, closing)| inside.strip_prefix(opening)?.strip_suffix(closing));
        Ok(Some(unquoted(inner.or_else(slanted).unwrap_or(inside))))
    }

    /// What stands between the bracket here and its partner. Brackets in quotes do not count.
    pub fn bracketed(&mut self) -> Outcome<'text, &'text str> {
        let start = self.rest;
        let (opening, closing) = match start.chars().next() {
            Some('(') => ('(', ')'),
            Some('{') => ('{', '}'),
            _ => ('[', ']'),
        };
        let (mut depth, mut is_quoted) = (1, false);
        let length = start[1..].find(|letter| {
            is_quoted ^= letter == '"';
            if !is_quoted {
                depth += i32::from(letter == opening) - i32::from(letter == closing);
            }
            depth == 0
        });
        let unclosed = || Problem::at(start, format!("a “{}” is never closed", &start[..1]));
        let length = length.ok_or_else(unclosed)?;
        Ok(&self.advance(length + 2)[1..=length])
    }

    /// link = head? stroke head? ("|" text "|")? | head? ("--" | "==" | "-.") text stroke head?
    pub fn link(&mut self) -> Outcome<'text, Link> {
        self.skip_spaces();
        let start = self.rest;
        let points_back = self.take("<");
        if let Some(rest) = self.rest.strip_prefix(['o', 'x']) {
            self.rest = rest;
        }
        let stroke = self.stroke();
        let mut has_head = self.head();
        if stroke.len() + usize::from(has_head) < 2 || stroke.is_empty() {
            return Err(Problem::expected("a link such as “-->”, or the end of the line", start));
        }
        if !has_head && matches!(stroke, "--" | "==" | "-.") {
            self.skip_text(if stroke == "-." { ".-" } else { stroke }, start)?;
            self.stroke();
            has_head = self.head();
        }
        if self.take("|") {
            self.skip_text("|", start)?;
            self.advance(1);
        }
        Ok(match (points_back, has_head) {
            _ if stroke.starts_with('~') => Link::Invisible,
            (true, true) => Link::BothWays,
            (true, false) => Link::Backwards,
            (false, _) => Link::Forwards,
        })
    }

    fn stroke(&mut self) -> &'text str {
        self.advance(self.rest.len() - self.rest.trim_start_matches(['-', '=', '.', '~']).len())
    }

    /// In `A--ok-->B` the letter begins the link's text.
    fn head(&mut self) -> bool {
        let is_text = |rest: &str| {
            let after = rest.trim_start_matches(char::is_alphanumeric);
            after.len() < rest.len() && after.starts_with("--")
        };
        let round = self.rest.strip_prefix(['o', 'x']).filter(|rest| !is_text(rest));
        self.rest.strip_prefix('>').or(round).map(|rest| self.rest = rest).is_some()
    }

    /// Moves up to the sign that ends a link's text.
    fn skip_text(&mut self, ending: &str, link: &'text str) -> Outcome<'text> {
        self.skip_spaces();
        let after_quotes = self.rest.strip_prefix('"').and_then(|text| text.split_once('"'));
        let text = after_quotes.map_or(self.rest, |(_, rest)| rest);
        let length = text.find(ending).filter(|&length| !text[..length].contains(LINE_ENDS));
        self.rest = &text[length.ok_or_else(|| Problem::at(link, "a link’s text never ends"))?..];
        Ok(())
    }

    fn advance(&mut self, bytes: usize) -> &'text str {
        let passed;
        (passed, self.rest) = self.rest.split_at(bytes);
        passed
    }
}

/// Backticks inside the quotes mark the text as Markdown.
pub fn unquoted(text: &str) -> &str {
    let quotes = [("\"`", "`\""), ("\"", "\""), ("“", "”"), ("'", "'")];
    let text = text.trim();
    let inside = |(opening, closing)| text.strip_prefix(opening)?.strip_suffix(closing);
    quotes.into_iter().find_map(inside).unwrap_or(text)
}
