//! The values of number, character and string tokens.

use crate::front::types::{Integer, Kind, Real, Type};

pub enum Number {
    Integer(u64, Type),
    Real(f64, Type),
}

/// Fails with a message.
pub fn number(text: &str) -> Result<Number, String> {
    let lower = text.to_ascii_lowercase();
    let (radix, digits) = match lower.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, lower.as_str()),
    };
    let invalid = || format!("`{text}` is not a valid number");
    if digits.contains(['.', if radix == 16 { 'p' } else { 'e' }]) {
        return real(digits, radix).ok_or_else(invalid);
    }
    let (digits, suffix) = digits.split_at(digits.trim_end_matches(['u', 'l']).len());
    let radix = if radix == 10 && digits.starts_with('0') { 8 } else { radix };
    let smallest = match suffix {
        "" | "u" => Integer::Int,
        "l" | "ul" | "lu" => Integer::Long,
        "ll" | "ull" | "llu" => Integer::LongLong,
        _ => return Err(invalid()),
    };
    if radix == 8 && digits.contains(['8', '9']) {
        return Err(format!("`{text}` begins with 0, so it is octal and cannot have an 8 or a 9"));
    }
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(invalid());
    }
    let value = u64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{text}` does not fit in 64 bits"))?;
    let is_unsigned = suffix.contains('u');
    let ty = [Integer::Int, Integer::Long, Integer::LongLong]
        .into_iter()
        .filter(|&signed| signed >= smallest)
        .flat_map(|signed| [signed, signed.to_unsigned()])
        .filter(|it| if it.is_signed() { !is_unsigned } else { is_unsigned || radix != 10 })
        .find(|it| u128::from(value) >> (it.bits() - u32::from(it.is_signed())) == 0);
    Ok(Number::Integer(value, Type::integer(ty.unwrap_or(Integer::UnsignedLong))))
}

/// The type of a character of a literal, from its prefix.
pub fn character_type(text: &str) -> Type {
    match text.as_bytes() {
        [b'L', ..] => Type::INT,
        [b'U', ..] => Type::UNSIGNED,
        [b'u', b'"' | b'\'', ..] => Type::integer(Integer::UnsignedShort),
        _ => Type::CHAR,
    }
}

/// The code units between the quotes, in UTF-8, -16 or -32 as `width` is 1, 2 or 4.
pub fn code_units(text: &str, width: u32) -> Result<Vec<u32>, String> {
    let opening = text.find(['"', '\'']).map_or(0, |quote| quote + 1);
    let mut rest = text.get(opening..text.len().saturating_sub(1)).unwrap_or("").chars().peekable();
    let mut units = Vec::new();
    while let Some(mut character) = rest.next() {
        if character == '\\' {
            let (radix, most) = match rest.peek() {
                Some('0'..='7') => (8, 3),
                Some('x') => (16, usize::MAX),
                Some('u') => (16, 4),
                Some('U') => (16, 8),
                _ => (0, 0),
            };
            let letter = if radix == 8 { '0' } else { rest.next().unwrap_or('\\') };
            let digits = std::iter::from_fn(|| rest.next_if(|it| it.is_digit(radix))).take(most);
            let code = u32::from_str_radix(&digits.collect::<String>(), radix.max(2)).ok();
            let invalid = || format!("`\\{letter}` is not followed by the code of a character");
            character = match letter {
                '0' | 'x' => {
                    units.push(code.ok_or_else(invalid)?);
                    continue;
                }
                'u' | 'U' => code.and_then(char::from_u32).ok_or_else(invalid)?,
                _ => escaped(letter),
            };
        }
        match width {
            1 => units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            2 => units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&it| u32::from(it))),
            _ => units.push(character.into()),
        }
    }
    Ok(units)
}

fn escaped(letter: char) -> char {
    match letter {
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    }
}

fn real(text: &str, radix: u32) -> Option<Number> {
    let (digits, real) = match (text.strip_suffix('f'), text.strip_suffix('l')) {
        (Some(digits), _) => (digits, Real::Float),
        (_, Some(digits)) => (digits, Real::LongDouble),
        _ => (text, Real::Double),
    };
    let value = match (radix, real) {
        (16, _) => hexadecimal_real(digits)?,
        (10, Real::Float) => digits.parse::<f32>().ok()?.into(),
        (10, _) => digits.parse().ok()?,
        _ => return None,
    };
    Some(Number::Real(value, Type::new(Kind::Real(real))))
}

fn hexadecimal_real(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = exponent.parse::<i64>().ok()?.saturating_sub(4 * fraction.len() as i64);
    // In steps, since the power alone may be out of range when the product is not.
    let exponent = exponent.clamp(-2000, 2000);
    let power = |exponent: i64| f64::from_bits(((1023 + exponent) as u64) << 52);
    Some(mantissa as f64 * power(exponent / 2) * power(exponent - exponent / 2))
}
