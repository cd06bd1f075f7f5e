//! The text of labels that have tags and entities in them.

/// Any other tag, such as `<script>`, is part of the name.
const STYLES: [&str; 12] =
    ["b", "i", "u", "s", "o", "em", "strong", "sub", "sup", "font", "span", "small"];
const BREAKS: [&str; 9] = ["br", "hr", "vr", "p", "div", "table", "tr", "td", "img"];
const LONGEST_ENTITY: usize = 10;

/// Drops formatting, reads entities, and puts the words on one line.
pub fn plain_text(mut markup: &str) -> String {
    let mut text = String::new();
    while let Some(start) = markup.find(['<', '&', '#']) {
        text += &markup[..start];
        let (mark, rest) = markup[start..].split_at(1);
        let replaced = if mark == "<" { tag(rest) } else { entity(rest) };
        let (letter, rest) = replaced.unwrap_or((mark.chars().next(), rest));
        text.extend(letter);
        markup = rest;
    }
    text += markup;
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Like [`entity`], it answers what to put in its place, and the text that follows.
fn tag(text: &str) -> Option<(Option<char>, &str)> {
    let (inside, rest) = text.split_at(text.find(['<', '>'])?);
    let name = inside.trim_start_matches('/').split([' ', '\t', '\r', '\n', '/']).next()?;
    let is_among = |names: &[&str]| names.iter().any(|it| name.eq_ignore_ascii_case(it));
    let rest = rest.strip_prefix('>').filter(|_| is_among(&STYLES) || is_among(&BREAKS))?;
    Some((is_among(&BREAKS).then_some(' '), rest))
}

/// Mermaid writes `#quot;` and `#35;` for HTML's `&quot;` and `&#35;`.
fn entity(text: &str) -> Option<(Option<char>, &str)> {
    let end = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let letter = match text[..end].trim_start_matches('#') {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        code => char::from_u32(match code.strip_prefix('x') {
            Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok()?,
            None => code.parse().ok()?,
        })?,
    };
    Some((Some(letter), &text[end + 1..]))
}
