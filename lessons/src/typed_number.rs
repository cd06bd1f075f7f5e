//! Reads a number as people type one.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Plain(f64),
    /// The number before the per cent sign.
    Percentage(f64),
    /// The quotient.
    Fraction(f64),
}

/// The number may end in `x`, `times` or in the question's unit. Fails with what to ask the reader.
pub fn read(text: &str, unit: &str) -> Result<Typed, String> {
    let text: String = text.chars().map(to_ascii).collect::<String>().to_lowercase();
    let text = text.trim().trim_start_matches(['≈', '~', '=']);
    if let Some(number) = text.strip_suffix('%') {
        return decimal(number).map(Typed::Percentage);
    }
    let text = text.strip_suffix(&unit.to_lowercase()).unwrap_or(text).trim_end();
    let text = ["x", "times"].iter().find_map(|word| text.strip_suffix(word)).unwrap_or(text);
    let Some((above, below)) = text.split_once('/') else { return decimal(text).map(Typed::Plain) };
    match (decimal(above)?, decimal(below)?) {
        (_, 0.0) => Err("That divides by zero.".to_owned()),
        (above, below) => Ok(Typed::Fraction(above / below)),
    }
}

const NOT_A_NUMBER: &str = "Type one number, such as 4.7, 17/8 or 59%.";

fn to_ascii(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '。' => '.',
        '、' => ',',
        '×' => 'x',
        '−' => '-',
        '÷' | '⁄' => '/',
        '\'' | '’' | '_' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

fn decimal(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let (whole, fraction) = match decimal_mark(text) {
        Some(mark) => (&text[..mark], &text[mark + 1..]),
        None => (text, ""),
    };
    let groups: Vec<&str> = whole.split([',', '.', ' ']).collect();
    let digits = groups.concat();
    if !digits.chars().chain(fraction.chars()).all(|digit| digit.is_ascii_digit()) {
        return scientific(text).map(|value| sign * value).ok_or_else(|| NOT_A_NUMBER.to_owned());
    }
    if groups.len() > 1 && !are_thousands(&groups) {
        return Err(NOT_A_NUMBER.to_owned());
    }
    // The page itself writes 1.094 for a little over one, so only a comma leaves any doubt.
    if text[whole.len()..].starts_with(',') && are_thousands(&[whole, fraction]) {
        return Err(format!(
            "Do you mean {whole}{fraction} or {whole}.{fraction}? Type it in one of those ways."
        ));
    }
    let value = format!("{digits}.{fraction}").parse().ok().filter(|value: &f64| value.is_finite());
    value.map(|value| sign * value).ok_or_else(|| NOT_A_NUMBER.to_owned())
}

/// The last point or comma, unless there are several of it, which then group thousands.
fn decimal_mark(text: &str) -> Option<usize> {
    let last = text.rfind([',', '.'])?;
    (!text[..last].contains(&text[last..=last])).then_some(last)
}

fn are_thousands(groups: &[&str]) -> bool {
    (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
}

fn scientific(text: &str) -> Option<f64> {
    let value: f64 = text.replace(',', ".").parse().ok()?;
    (text.contains('e') && value.is_finite()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        for text in [
            "4.7",
            "4,7",
            " 4.7x ",
            "4,70 ×",
            "４．７",
            "４。７Ｘ",
            "≈ 4.7",
            "47e-1",
            "4.7 Times",
            "4.7 GB/s",
        ] {
            assert_eq!(read(text, "GB/s"), Ok(Typed::Plain(4.7)), "{text}");
        }
        for text in ["1,234.5", "1.234,5", "1 234,5", "1\u{202f}234.5", "1'234.5", "1234,500"] {
            assert_eq!(read(text, ""), Ok(Typed::Plain(1234.5)), "{text}");
        }
        for (text, value) in [("1,234,567", 1234567.0), ("0,125", 0.125), ("1.094", 1.094)] {
            assert_eq!(read(text, ""), Ok(Typed::Plain(value)), "{text}");
        }
        assert_eq!(read("−.5", ""), Ok(Typed::Plain(-0.5)));
        assert_eq!(read("17 / 8", ""), Ok(Typed::Fraction(2.125)));
        assert_eq!(read("５９ ％", ""), Ok(Typed::Percentage(59.0)));
    }

    #[test]
    fn asks_when_a_comma_could_mean_either() {
        assert!(read("1,094", "").unwrap_err().starts_with("Do you mean 1094 or 1.094?"));
    }

    #[test]
    fn guesses_at_nothing_else() {
        let texts = ["", ".", "x", "nan", "inf", "1e999", "2 1/8", "1,2,3", "4 7", "1/2/3", "é,é"];
        for text in texts {
            assert_eq!(read(text, ""), Err(NOT_A_NUMBER.to_owned()), "{text}");
        }
        assert!(read("1/0", "").is_err());
    }
}
