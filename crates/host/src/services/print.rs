//! `printf`, with glibc's output.

use super::float_text;
use super::format_string::FormatString;
use super::guest::{Arguments, Guest};
use crate::outcome::Fault;

pub fn format(guest: &mut Guest, format: i64, mut arguments: Arguments) -> Result<Vec<u8>, Fault> {
    let format = guest.string(format)?;
    let mut format = FormatString(&format);
    let mut text = Vec::new();
    while let Some(byte) = format.next() {
        if byte == b'%' {
            let directive = format.0;
            let field = Field::parse(&mut format, || arguments.next(guest))?;
            match format.next() {
                Some(b'%') => text.push(b'%'),
                Some(letter) if b"diuoxXpcsnfFeEgGaA".contains(&letter) => {
                    let argument = arguments.next(guest)?;
                    field.convert(letter, argument, guest, &mut text)?;
                }
                // glibc prints what it does not understand, which programs like "50%\n" rely on.
                _ => text.extend([b"%", &directive[..directive.len() - format.0.len()]].concat()),
            }
        } else {
            text.push(byte);
        }
        check_length(text.len())?;
    }
    Ok(text)
}

const LONGEST_TEXT: usize = 64 * 1024 * 1024;

#[derive(Default)]
struct Field {
    is_left_aligned: bool,
    pads_with_zeros: bool,
    is_alternate: bool,
    /// What stands before a number that is not negative.
    plus: &'static str,
    width: usize,
    precision: Option<usize>,
    size: usize,
}

impl Field {
    fn parse(
        format: &mut FormatString,
        mut argument: impl FnMut() -> Result<i64, Fault>,
    ) -> Result<Field, Fault> {
        let mut field = Field::default();
        while let Some(flag) = b"-0#+ '".iter().find(|&&flag| format.eat(flag)) {
            match flag {
                b'-' => field.is_left_aligned = true,
                b'0' => field.pads_with_zeros = true,
                b'#' => field.is_alternate = true,
                b'+' => field.plus = "+",
                b' ' if field.plus.is_empty() => field.plus = " ",
                _ => {}
            }
        }
        if format.eat(b'*') {
            let width = argument()? as i32;
            field.is_left_aligned |= width < 0;
            field.width = width.unsigned_abs() as usize;
        } else {
            field.width = format.number().unwrap_or(0);
        }
        if format.eat(b'.') {
            field.precision = if format.eat(b'*') {
                usize::try_from(argument()? as i32).ok()
            } else {
                format.number().or(Some(0))
            };
        }
        field.size = format.size();
        check_length(field.width)?;
        Ok(field)
    }

    fn convert(
        &self,
        letter: u8,
        argument: i64,
        guest: &mut Guest,
        text: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        if letter != b's' {
            check_length(self.precision.unwrap_or(0))?;
        }
        let is_null = argument as u32 == 0;
        match letter {
            b'c' => self.pad("", &[argument as u8], false, text),
            b's' if is_null => self.pad("", b"(null)", false, text),
            b's' => {
                let limit = self.precision.unwrap_or(usize::MAX);
                self.pad("", &guest.read_while(argument, limit, |byte| byte != 0)?, false, text);
            }
            b'p' if is_null => self.pad("", b"(nil)", false, text),
            b'p' => self.pad("0x", format!("{:x}", argument as u32).as_bytes(), true, text),
            b'n' => guest.write(argument, &(text.len() as u64).to_le_bytes()[..self.size])?,
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(letter, argument, text),
            _ => self.float(letter, f64::from_bits(argument as u64), text),
        }
        Ok(())
    }

    fn integer(&self, letter: u8, argument: i64, text: &mut Vec<u8>) {
        let unused_bits = 64 - 8 * self.size;
        let signed = argument << unused_bits >> unused_bits;
        let unsigned = (argument as u64) << unused_bits >> unused_bits;
        let is_marked = self.is_alternate && unsigned != 0;
        let (prefix, mut digits) = match letter {
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            b'x' => (if is_marked { "0x" } else { "" }, format!("{unsigned:x}")),
            b'X' => (if is_marked { "0X" } else { "" }, format!("{unsigned:X}")),
            _ => (if signed < 0 { "-" } else { self.plus }, signed.unsigned_abs().to_string()),
        };
        if let Some(precision) = self.precision {
            let significant = digits.trim_start_matches('0');
            digits = "0".repeat(precision.saturating_sub(significant.len())) + significant;
        }
        if letter == b'o' && self.is_alternate && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        self.pad(prefix, digits.as_bytes(), self.precision.is_none(), text);
    }

    fn float(&self, letter: u8, value: f64, text: &mut Vec<u8>) {
        let style = letter.to_ascii_lowercase();
        let mut prefix = if value.is_sign_negative() { "-" } else { self.plus }.to_owned();
        if style == b'a' && value.is_finite() {
            prefix += "0x";
        }
        let mut digits = float_text::format(value.abs(), style, self.precision, self.is_alternate);
        if letter.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            digits.make_ascii_uppercase();
        }
        self.pad(&prefix, digits.as_bytes(), value.is_finite(), text);
    }

    fn pad(&self, prefix: &str, body: &[u8], may_use_zeros: bool, text: &mut Vec<u8>) {
        let gap = self.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match self.is_left_aligned {
            true => (0, 0, gap),
            false if self.pads_with_zeros && may_use_zeros => (0, gap, 0),
            false => (gap, 0, 0),
        };
        text.resize(text.len() + before, b' ');
        text.extend(prefix.bytes());
        text.resize(text.len() + zeros, b'0');
        text.extend(body);
        text.resize(text.len() + after, b' ');
    }
}

fn check_length(length: usize) -> Result<(), Fault> {
    if length > LONGEST_TEXT {
        return Err(Fault::new("one call of printf is limited to 64 MiB of text"));
    }
    Ok(())
}
