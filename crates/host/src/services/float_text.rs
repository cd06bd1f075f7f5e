//! Floating-point numbers to text and back, exactly rounded.

/// `value` is not negative, and `style` is one of `f`, `e`, `g` and `a`. The last has no `0x`.
pub fn format(value: f64, style: u8, precision: Option<usize>, is_alternate: bool) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "nan" } else { "inf" }.to_owned();
    }
    let digits = precision.unwrap_or(6);
    let (mut number, suffix) = match style {
        b'f' => (fixed(value, digits), String::new()),
        b'a' => hexadecimal(value, precision),
        _ => {
            let decimals = if style == b'e' { digits } else { digits.saturating_sub(1) };
            let (mantissa, exponent) = scientific(value, decimals);
            if style == b'g' && (-4..=decimals as i64).contains(&exponent) {
                (fixed(value, (decimals as i64 - exponent) as usize), String::new())
            } else {
                (mantissa, format!("e{exponent:+03}"))
            }
        }
    };
    if is_alternate && !number.contains('.') {
        number.push('.');
    }
    let is_trimmed = style == b'g' && !is_alternate || style == b'a' && precision.is_none();
    if is_trimmed && number.contains('.') {
        let trimmed = number.trim_end_matches('0');
        number.truncate(trimmed.len() - usize::from(trimmed.ends_with('.') && !is_alternate));
    }
    number + &suffix
}

pub struct Parsed {
    pub value: f64,
    /// 0 if there is no number.
    pub length: usize,
    pub is_out_of_range: bool,
}

/// Reads the longest number that the bytes start with. `byte_at` gives 0 past their end.
pub fn parse(byte_at: impl Fn(usize) -> u8, is_float: bool) -> Parsed {
    let lower = |index| byte_at(index).to_ascii_lowercase();
    let has = |start, word: &str| (start..).zip(word.bytes()).all(|(at, byte)| lower(at) == byte);
    let sign = usize::from(matches!(byte_at(0), b'+' | b'-'));
    let hexadecimal_end = has(sign, "0x").then(|| number_end(lower, sign + 2, 16, b'p')).flatten();
    let word = ["infinity", "inf", "nan"].into_iter().find(|word| has(sign, word));
    let end = hexadecimal_end.or(word.map(|word| sign + word.len()));
    let Some(length) = end.or_else(|| number_end(lower, sign, 10, b'e')) else {
        return Parsed { value: 0.0, length: 0, is_out_of_range: false };
    };

    let text: String = (sign..length).map(|index| char::from(lower(index))).collect();
    let size = match text.strip_prefix("0x").map(parse_hexadecimal) {
        Some(size) if is_float => f64::from(size as f32),
        Some(size) => size,
        None if is_float => text.parse::<f32>().unwrap_or_default().into(),
        None => text.parse().unwrap_or_default(),
    };
    let smallest = if is_float { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
    let mantissa = text.split(if hexadecimal_end.is_some() { 'p' } else { 'e' }).next();
    let is_zero = mantissa.is_some_and(|digits| digits.trim_matches(['0', '.', 'x']).is_empty());
    let is_out_of_range = word.is_none() && !is_zero && (size.is_infinite() || size < smallest);
    Parsed { value: if byte_at(0) == b'-' { -size } else { size }, length, is_out_of_range }
}

/// A double has no more digits than this, and Rust's formatter takes only so many.
const EXACT_DIGITS: usize = 1100;

fn fixed(value: f64, decimals: usize) -> String {
    let exact = decimals.min(EXACT_DIGITS);
    format!("{value:.exact$}") + &"0".repeat(decimals - exact)
}

fn scientific(value: f64, decimals: usize) -> (String, i64) {
    let exact = decimals.min(EXACT_DIGITS);
    let text = format!("{value:.exact$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.to_owned() + &"0".repeat(decimals - exact), exponent.parse().unwrap_or_default())
}

fn hexadecimal(value: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let exponent = if value == 0.0 { 0 } else { libm::ilogb(value).max(f64::MIN_EXP - 1) };
    let kept = precision.map_or(DIGITS, |precision| precision.min(DIGITS));
    let scaled = libm::ldexp(value, 4 * kept as i32 - exponent).round_ties_even() as u64;
    let mut number = format!("{scaled:0width$x}", width = kept + 1);
    if kept > 0 {
        number.insert(1, '.');
    }
    number += &"0".repeat(precision.unwrap_or(0).saturating_sub(DIGITS));
    (number, format!("p{exponent:+}"))
}

/// The end of `digits [. digits] [exponent]`, if there is a digit.
fn number_end(lower: impl Fn(usize) -> u8, start: usize, radix: u32, marker: u8) -> Option<usize> {
    let digits_at = |start: usize, radix| {
        (start..).take_while(|&index| char::from(lower(index)).is_digit(radix)).count()
    };
    let whole = digits_at(start, radix);
    let has_point = lower(start + whole) == b'.';
    let fraction = if has_point { digits_at(start + whole + 1, radix) } else { 0 };
    let end = start + whole + usize::from(has_point) + fraction;
    let exponent_start = end + 1 + usize::from(matches!(lower(end + 1), b'+' | b'-'));
    let exponent = if lower(end) == marker { digits_at(exponent_start, 10) } else { 0 };
    (whole + fraction > 0).then_some(if exponent > 0 { exponent_start + exponent } else { end })
}

fn parse_hexadecimal(text: &str) -> f64 {
    let (mantissa, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut exponent = exponent.parse::<f64>().unwrap_or_default() - 4.0 * fraction.len() as f64;
    let mut bits = 0_u64;
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if bits >> 60 == 0 {
            bits = bits << 4 | u64::from(digit);
        } else {
            // Digits that do not fit still decide a tie.
            bits |= u64::from(digit != 0);
            exponent += 4.0;
        }
    }
    libm::ldexp(bits as f64, exponent as i32)
}
