//! Numbers and quotations inside sentences, written alike wherever the sentence is made.

/// In characters.
const LONGEST_EXCERPT: usize = 24;

/// Every digit, in groups of three.
pub fn grouped(value: u64) -> String {
    in_groups(&value.to_string())
}

/// Puts commas into the digits that a text begins with.
pub fn in_groups(number: &str) -> String {
    let count = number.bytes().take_while(u8::is_ascii_digit).count();
    let mut text = String::new();
    for (index, letter) in number.chars().enumerate() {
        if (1..count).contains(&index) && (count - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(letter);
    }
    text
}

/// As much of the reader's text as a message can quote and stay a line long.
pub fn excerpt(text: &str) -> String {
    let mut start: String = text.chars().take(LONGEST_EXCERPT).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    start
}
