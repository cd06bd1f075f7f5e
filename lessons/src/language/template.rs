//! Text with computed numbers in it: `The work is {work}.`

use super::{Names, evaluate};

/// Replaces each expression in braces by its value, and joins the lines into one paragraph.
pub fn fill(template: &str, names: Names) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        let (expression, after) = after.split_once('}').ok_or("a `{` is never closed")?;
        text += before;
        text += &format_number(evaluate(expression, names)?);
        rest = after;
    }
    text += rest;
    if text.contains('}') {
        return Err("a `}` closes nothing".to_owned());
    }
    Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Three significant digits, or as many as the whole part has; one decimal more from 100 to 1,000.
pub fn format_number(value: f64) -> String {
    let decimals = match value.abs() {
        1000.0.. | 0.0 => 0,
        10.0.. => 1,
        size => (2.0 - size.log10().floor()) as usize,
    };
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_in_rounded_numbers() {
        let filled = fill("{P}0, {P / 3},\n  {P * 25}, {P / 24}, {P * 308.6}, {0}", &|_| Some(4.0));
        assert_eq!(filled.unwrap(), "40, 1.33, 100, 0.167, 1234, 0");
    }

    #[test]
    fn braces_must_pair_up() {
        assert!(fill("{1", &|_| None).is_err());
        assert!(fill("1}", &|_| None).is_err());
    }
}
