//! Rows and cells that are still parts of the text, so that a message can name their line.

use crate::graph::LINE_ENDS;

/// The first of these in the first row separates the names. Without any, spaces do.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

pub fn rows(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |it: char| it.is_whitespace() || SEPARATORS.contains(&it);
    let is_comment = |row: &str| ["#", "//"].iter().any(|it| row.trim_start().starts_with(it));
    text.split(LINE_ENDS).filter(move |row| !row.chars().all(is_blank) && !is_comment(row))
}

pub fn separator_in(row: &str) -> Option<char> {
    let outside_quotes = || row.split('"').step_by(2);
    SEPARATORS.into_iter().find(|&it| outside_quotes().any(|part| part.contains(it)))
}

/// Trimmed, and without their quotes.
pub fn cells(row: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let separates = move |letter: char| {
        is_quoted ^= letter == '"';
        !is_quoted && separator.map_or(letter.is_whitespace(), |it| it == letter)
    };
    let cells = row.split(separates).filter(move |cell| separator.is_some() || !cell.is_empty());
    cells.map(str::trim).map(|cell| {
        cell.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell).trim()
    })
}
