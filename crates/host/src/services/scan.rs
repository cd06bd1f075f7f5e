//! `scanf`

use super::files::Reader;
use super::float_text;
use super::format_string::{FormatString, is_space};
use super::guest::{Arguments, Guest};
use crate::outcome::Fault;

/// Answers how many items were assigned, or -1 if the input ended before the first.
pub fn scan(
    guest: &mut Guest,
    reader: &mut Reader,
    format: i64,
    mut arguments: Arguments,
) -> Result<i64, Fault> {
    let format = guest.string(format)?;
    let mut format = FormatString(&format);
    let mut input = Input { reader, taken: 0, width: 0 };
    let mut assigned = 0;
    while let Some(byte) = format.next() {
        if is_space(byte) {
            input.skip_space();
            continue;
        }
        let directive = Directive::parse(byte, &mut format)?;
        if !matches!(directive.kind, Kind::Count | Kind::Text { skips_space: false, .. }) {
            input.skip_space();
        }
        if !matches!(directive.kind, Kind::Count) && input.reader.peek().is_none() {
            return Ok(if assigned == 0 { -1 } else { assigned });
        }
        let Some(bytes) = input.item(&directive) else { break };
        if directive.assigns {
            let destination = arguments.next(guest)?;
            guest.write(destination, &bytes)?;
            assigned += i64::from(!matches!(directive.kind, Kind::Count));
        }
    }
    Ok(assigned)
}

struct Directive {
    kind: Kind,
    assigns: bool,
    width: usize,
    size: usize,
}

enum Kind {
    /// A radix of 0 is taken from the prefix.
    Integer {
        radix: u32,
        is_signed: bool,
    },
    Float,
    Text {
        accepts: Box<[bool; 256]>,
        skips_space: bool,
        is_terminated: bool,
    },
    Count,
}

struct Input<'scan, 'files> {
    reader: &'scan mut Reader<'files>,
    taken: usize,
    /// How much more the current item may take.
    width: usize,
}

impl Directive {
    /// A byte that stands for itself is a text of width 1 that is not assigned.
    fn parse(first: u8, format: &mut FormatString) -> Result<Directive, Fault> {
        if first != b'%' || format.eat(b'%') {
            let kind = text(|byte| byte == first, first == b'%', false);
            return Ok(Directive { kind, assigns: false, width: 1, size: 1 });
        }
        let assigns = !format.eat(b'*');
        let width = format.number().filter(|&width| width > 0);
        let size = format.size();
        let letter = format.next();
        let kind = match letter.unwrap_or_default() {
            b'd' => Kind::Integer { radix: 10, is_signed: true },
            b'i' => Kind::Integer { radix: 0, is_signed: true },
            b'u' => Kind::Integer { radix: 10, is_signed: false },
            b'o' => Kind::Integer { radix: 8, is_signed: false },
            b'x' | b'X' | b'p' => Kind::Integer { radix: 16, is_signed: false },
            b'a' | b'e' | b'f' | b'g' | b'A' | b'E' | b'F' | b'G' => Kind::Float,
            b's' => text(|byte| !is_space(byte), true, true),
            b'c' => text(|_| true, false, false),
            b'[' => byte_set(format).ok_or_else(|| Fault::new("scanf's `%[` has no `]`"))?,
            b'n' => Kind::Count,
            other => {
                let letter = other.escape_ascii();
                return Err(Fault::new(format!("scanf has no conversion `%{letter}`")));
            }
        };
        let width = width.unwrap_or(if letter == Some(b'c') { 1 } else { usize::MAX });
        Ok(Directive { kind, assigns, width, size: if letter == Some(b'p') { 8 } else { size } })
    }
}

impl Input<'_, '_> {
    /// The bytes to store, or `None` if the input does not match.
    fn item(&mut self, directive: &Directive) -> Option<Vec<u8>> {
        self.width = directive.width;
        let sized = |value: u64| value.to_le_bytes()[..directive.size].to_vec();
        match directive.kind {
            Kind::Count => Some(sized(self.taken as u64)),
            Kind::Integer { radix, is_signed } => self.integer(radix, is_signed).map(sized),
            Kind::Float if directive.size == 8 => Some(sized(self.float(false)?.to_bits())),
            Kind::Float => Some((self.float(true)? as f32).to_le_bytes().to_vec()),
            Kind::Text { ref accepts, is_terminated, .. } => {
                let next = || self.take_if(|byte| accepts[usize::from(byte)]);
                let mut text: Vec<u8> = std::iter::from_fn(next).collect();
                text.first()?;
                text.extend(is_terminated.then_some(0));
                Some(text)
            }
        }
    }

    fn integer(&mut self, mut radix: u32, is_signed: bool) -> Option<u64> {
        let is_negative = self.take_if(|byte| matches!(byte, b'+' | b'-')) == Some(b'-');
        let mut has_digit = self.take_if(|byte| byte == b'0').is_some();
        let may_be_hexadecimal = has_digit && matches!(radix, 0 | 16);
        if may_be_hexadecimal && self.take_if(|byte| matches!(byte, b'x' | b'X')).is_some() {
            radix = 16;
        } else if radix == 0 {
            radix = if has_digit { 8 } else { 10 };
        }
        let mut size = 0_i128;
        while let Some(digit) = self.take_if(|byte| char::from(byte).is_digit(radix)) {
            let digit = char::from(digit).to_digit(radix)?;
            size = (size * i128::from(radix) + i128::from(digit)).min(u64::MAX.into());
            has_digit = true;
        }
        let value = if is_negative { -size } else { size };
        let value = if is_signed { value.clamp(i64::MIN.into(), i64::MAX.into()) } else { value };
        has_digit.then_some(value as u64)
    }

    fn float(&mut self, is_float: bool) -> Option<f64> {
        let byte_at = |index| self.reader.look(index).filter(|_| index < self.width).unwrap_or(0);
        let parsed = float_text::parse(byte_at, is_float);
        self.taken += self.reader.take(parsed.length).count();
        // A number that runs to the end of the file meets it.
        self.reader.peek();
        (parsed.length > 0).then_some(parsed.value)
    }

    fn skip_space(&mut self) {
        self.width = usize::MAX;
        while self.take_if(is_space).is_some() {}
    }

    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        if self.width == 0 || !is_wanted(self.reader.peek()?) {
            return None;
        }
        self.width -= 1;
        self.taken += 1;
        self.reader.next()
    }
}

fn text(accepts: impl Fn(u8) -> bool, skips_space: bool, is_terminated: bool) -> Kind {
    let accepts = Box::new(std::array::from_fn(|byte| accepts(byte as u8)));
    Kind::Text { accepts, skips_space, is_terminated }
}

/// Reads what follows `%[`.
fn byte_set(format: &mut FormatString) -> Option<Kind> {
    let is_negated = format.eat(b'^');
    let mut is_listed = [false; 256];
    loop {
        let (first, last, rest) = match *format.0 {
            [first, b'-', last, ref rest @ ..] if last != b']' && first <= last => {
                (first, last, rest)
            }
            [only, ref rest @ ..] => (only, only, rest),
            [] => return None,
        };
        is_listed[first.into()..=last.into()].fill(true);
        format.0 = rest;
        if format.eat(b']') {
            return Some(text(|byte| is_listed[usize::from(byte)] != is_negated, false, true));
        }
    }
}
