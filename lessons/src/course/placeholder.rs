//! Computed parts of a text: `{{work}}`, `{{share:%}}`, `{{P > 1 ? "workers" : "worker"}}`.

use models::words::in_groups;

use crate::language::{Lookup, evaluate_start, evaluate_with, format_number};

use super::Flaw;

/// Gives each placeholder's contents to `replace`. A flaw's offset counts from the text's start.
pub fn replace_placeholders(
    text: &str,
    mut replace: impl FnMut(&str) -> Result<String, String>,
) -> Result<String, Flaw> {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(mut start) = rest.find("{{") {
        // In `\frac{{{W}}}{2}` the first brace is LaTeX's.
        while rest[start + 2..].starts_with('{') {
            start += 1;
        }
        let offset = text.len() - rest.len() + start;
        let flaw = |message, quote: &str| Flaw { message, offset, quote: quote.to_owned() };
        let Some((contents, after)) = rest[start + 2..].split_once("}}") else {
            return Err(flaw("this `{{` is never closed".to_owned(), "{{"));
        };
        result += &rest[..start];
        result += &replace(contents).map_err(|message| flaw(message, contents))?;
        rest = after;
    }
    Ok(result + rest)
}

/// What one placeholder stands for, as plain text.
pub(super) fn compute(contents: &str, lookup: Lookup) -> Result<String, String> {
    if let Some((condition, words)) = contents.split_once('?')
        && let ["", first, colon, second, ""] = words.trim().split('"').collect::<Vec<_>>()[..]
        && colon.trim() == ":"
    {
        let holds = evaluate_with(condition, lookup)? != 0.0;
        return Ok(if holds { first } else { second }.to_owned());
    }
    let (value, rest) = evaluate_start(contents, lookup)?;
    if !value.is_finite() {
        return Err(format!("`{}` comes to {value}", contents.trim()));
    }
    match rest.strip_prefix(':').map(str::trim) {
        None if rest.is_empty() => Ok(format_number(value)),
        None => Err(format!("expected an operator before `{rest}`")),
        Some("%") => Ok(format_number(value * 100.0) + "%"),
        Some(decimals) => match decimals.parse::<u8>() {
            Ok(decimals) => Ok(format!("{value:.0$}", decimals.into())),
            Err(_) => Err("after `:` comes a number of decimals, or %".to_owned()),
        },
    }
}

/// Parts a long whole number with commas, as the figures do.
pub(super) fn group_digits(text: String) -> String {
    let is_long = text.len() >= 5 && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_long { in_groups(&text) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(text: &str) -> Result<String, Flaw> {
        replace_placeholders(text, |contents| compute(contents, &|_| Ok(4.0)).map(group_digits))
    }

    #[test]
    fn computes_and_formats() {
        assert_eq!(fill(r"\frac{{{P}}}{{{P / 3}}} { {1} }").unwrap(), r"\frac{4}{1.33} { {1} }");
        assert_eq!(
            fill("{{1 / P:%}} {{P:2}} {{P>1?2:3}} {{P>9?2:3:1}}").unwrap(),
            "25% 4.00 2 3.0"
        );
        assert_eq!(fill(r#"task{{P > 1 ? "s, all" : ""}}"#).unwrap(), "tasks, all");
        assert_eq!(fill("{{1234}} {{1234567}}").unwrap(), "1234 1,234,567");
    }

    #[test]
    fn a_flaw_is_placed() {
        assert_eq!(fill("{{P}} {{1 / 0}}").unwrap_err().offset, 6);
        assert!(fill("{{P").is_err() && fill("{{P:x}}").is_err() && fill("{{P P}}").is_err());
    }
}
