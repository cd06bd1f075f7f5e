//! Text to preprocessing tokens.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::source::{FileId, Span};
use crate::token::TokenKind;

#[derive(Clone, Debug)]
pub struct Lexeme {
    /// `None` for text that is no token. That is an error only if it reaches the parser.
    pub kind: Option<TokenKind>,
    pub text: Rc<str>,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// It named a macro inside that macro's own expansion, so it never expands.
    pub is_inert: bool,
}

/// The text of the lexeme that stands for a comment with no end.
pub const OPEN_COMMENT: &str = "/*";

pub fn lex(source: &str, file: FileId) -> Vec<Lexeme> {
    let spliced = Spliced::new(source);
    let text = spliced.text.as_str();
    let mut lexemes = Vec::with_capacity(text.len() / 4);
    let mut spellings: FxHashMap<&str, Rc<str>> = FxHashMap::default();
    let (mut position, mut line, mut counted_to) = (0, 1, 0);
    let (mut starts_line, mut follows_space) = (true, false);
    while position < text.len() {
        let rest = &text[position..];
        if let Some(length) = blank_length(rest) {
            starts_line |= rest.starts_with('\n');
            follows_space = true;
            position += length;
            continue;
        }
        let (kind, length) = token_at(rest);
        let spelling =
            if rest.starts_with(OPEN_COMMENT) { OPEN_COMMENT } else { respell(&rest[..length]) };
        let start = spliced.original(position);
        let end = spliced.original(position + spelling.len().min(length) - 1) + 1;
        line += source.as_bytes()[counted_to..start].iter().filter(|&&byte| byte == b'\n').count();
        counted_to = start;
        lexemes.push(Lexeme {
            kind,
            text: spellings.entry(spelling).or_insert_with(|| spelling.into()).clone(),
            span: Span { file, line: line as u32, start: start as u32, end: end as u32 },
            starts_line,
            follows_space,
            is_inert: false,
        });
        (starts_line, follows_space) = (false, false);
        position += length;
    }
    lexemes
}

impl Lexeme {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Lexeme {
        let (kind, text) = (Some(kind), text.into());
        Lexeme { kind, text, span, starts_line: false, follows_space: true, is_inert: false }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn is_word(&self) -> bool {
        self.kind == Some(TokenKind::Word)
    }
}

/// The lexemes as one line of text.
pub fn spell(lexemes: &[Lexeme]) -> String {
    let mut text = String::new();
    for lexeme in lexemes {
        if lexeme.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&lexeme.text);
    }
    text
}

/// A text with each backslash at the end of a line removed, together with that line's end.
struct Spliced {
    text: String,
    /// For each splice: where it was in `text`, and the bytes removed up to and with it.
    splices: Vec<(usize, usize)>,
}

impl Spliced {
    fn new(source: &str) -> Spliced {
        let mut spliced = Spliced { text: String::with_capacity(source.len()), splices: vec![] };
        let mut removed = 0;
        for line in source.split_inclusive('\n') {
            match line.trim_end_matches([' ', '\t', '\r', '\n']).strip_suffix('\\') {
                Some(kept) => {
                    spliced.text.push_str(kept);
                    removed += line.len() - kept.len();
                    spliced.splices.push((spliced.text.len(), removed));
                }
                None => spliced.text.push_str(line),
            }
        }
        spliced
    }

    fn original(&self, position: usize) -> usize {
        let passed = self.splices.partition_point(|&(at, _)| at <= position);
        position + self.splices[..passed].last().map_or(0, |&(_, removed)| removed)
    }
}

/// The length of the space or comment that `text` starts with.
fn blank_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => text[2..].find("*/").map(|length| length + 4),
        // Web pages and slides leave no-break and zero-width spaces in code that is copied from them.
        _ => text
            .chars()
            .next()
            .filter(|first| first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}'))
            .map(char::len_utf8),
    }
}

fn token_at(text: &str) -> (Option<TokenKind>, usize) {
    let bytes = text.as_bytes();
    match bytes {
        [b'/', b'*', ..] => (None, text.len()),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (Some(TokenKind::Number), number_length(bytes))
        }
        [b'"' | b'\'', ..] => literal_at(bytes, 0),
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => literal_at(bytes, 1),
        [b'u', b'8', b'"', ..] => literal_at(bytes, 2),
        _ => match text.find(|next| !is_in_word(next)).unwrap_or(text.len()) {
            0 => match punctuator_length(bytes) {
                Some(length) => (Some(TokenKind::Punctuator), length),
                None => (None, text.ceil_char_boundary(1)),
            },
            length => (Some(TokenKind::Word), length),
        },
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &&[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] => true,
        _ => pair[1].is_ascii_alphanumeric() || matches!(pair[1], b'.' | b'_'),
    };
    1 + bytes.windows(2).take_while(continues).count()
}

/// A literal that is not closed takes the rest of its line.
fn literal_at(bytes: &[u8], prefix: usize) -> (Option<TokenKind>, usize) {
    let quote = bytes[prefix];
    let kind = if quote == b'"' { TokenKind::String } else { TokenKind::Character };
    let mut position = prefix + 1;
    loop {
        match bytes[position..] {
            [] | [b'\n', ..] => return (None, position),
            [b'\\', next, ..] if next != b'\n' => position += 2,
            [next, ..] if next == quote => return (Some(kind), position + 1),
            _ => position += 1,
        }
    }
}

fn punctuator_length(bytes: &[u8]) -> Option<usize> {
    Some(match bytes {
        [b'%', b':', b'%', b':', ..] => 4,
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => 2,
        [first, second, ..] if first == second && b"+-&|<>#".contains(first) => 2,
        [b'-' | b':' | b'%', b'>', ..] | [b'<', b':' | b'%', ..] | [b'%', b':', ..] => 2,
        [first, ..] if b"()[]{},;.+-*/%&|^~!<>=?:#".contains(first) => 1,
        _ => return None,
    })
}

fn respell(spelling: &str) -> &str {
    match spelling {
        "<:" => "[",
        ":>" => "]",
        "<%" => "{",
        "%>" => "}",
        "%:" => "#",
        "%:%:" => "##",
        _ => spelling,
    }
}
