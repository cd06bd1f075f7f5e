//! The syntax of one line of a lackey trace.

/// The kind in upper case, the address and the size.
pub type Record = (u8, u64, u32);

/// The value of each byte as a digit, or 255.
const DIGITS: [u8; 256] = {
    let (mut digits, mut byte) = ([u8::MAX; 256], 0);
    while byte < 256 {
        if let Some(digit) = (byte as u8 as char).to_digit(16) {
            digits[byte] = digit as u8;
        }
        byte += 1;
    }
    digits
};

/// Takes a whole line from the start of the text, and answers what follows it too. It needs only
/// one pass, but knows only valgrind's own spacing.
#[inline(always)]
pub fn parse_as_written(text: &[u8]) -> Option<(Record, &[u8])> {
    let (kind, rest) = match text {
        [b' ', kind @ (b'L' | b'S' | b'M'), b' ', rest @ ..] => (*kind, rest),
        [b'I', b' ', b' ', rest @ ..] => (b'I', rest),
        _ => return None,
    };
    let (address, [b',', rest @ ..]) = number(rest, 16)? else { return None };
    match number(rest, 10)? {
        (size @ 1..=0xffff_ffff, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) => {
            Some(((kind, address, size as u32), rest))
        }
        _ => None,
    }
}

/// Takes a line without its ending, in any case and spacing.
pub fn parse(line: &[u8]) -> Result<Record, &'static str> {
    let (kind, rest) = match line.trim_ascii() {
        [kind, b' ' | b'\t', rest @ ..] => (kind.to_ascii_uppercase(), rest.trim_ascii_start()),
        _ => (0, line),
    };
    if !matches!(kind, b'I' | b'L' | b'S' | b'M') {
        return Err("must begin with I, L, S or M and a space, as in `L 7ff000398,8`");
    }
    let rest = rest.strip_prefix(b"0x").or_else(|| rest.strip_prefix(b"0X")).unwrap_or(rest);
    let (address, rest) = number(rest, 16).ok_or("needs a hexadecimal address of up to 64 bits")?;
    let rest = rest.trim_ascii_start().strip_prefix(b",");
    let rest = rest.ok_or("needs a hexadecimal address, a comma and a size")?;
    match number(rest.trim_ascii_start(), 10) {
        Some((size @ 1..=0xffff_ffff, [])) => Ok((kind, address, size as u32)),
        _ => Err("must end in a size of at least one byte"),
    }
}

/// The digits at the start, and what follows them.
#[inline(always)]
fn number(text: &[u8], radix: u8) -> Option<(u64, &[u8])> {
    let (mut value, mut length) = (0u64, 0);
    for &byte in text {
        let digit = DIGITS[usize::from(byte)];
        if digit >= radix {
            break;
        }
        if value >> 60 != 0 {
            return None;
        }
        (value, length) = (value * u64::from(radix) + u64::from(digit), length + 1);
    }
    (length > 0).then(|| (value, &text[length..]))
}
