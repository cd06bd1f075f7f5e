//! Counts and times as people write them: `12,5`, `1,234.5`, `650 ms`, `1m3.2s`, `01:03:20`.

use super::headings::{Heading, classify};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub symbol: &'static str,
    pub seconds: f64,
}

/// A time whose value may depend on how the rest of the table is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    /// With a doubtful mark read as a decimal one.
    pub value: f64,
    pub unit: Option<Unit>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Whole,
    /// It shows which decimal mark its writer uses.
    Shows(char),
    /// In `1,234` the mark may set off thousands or a fraction.
    Doubtful(char),
}

const SECONDS: Unit = Unit { symbol: "s", seconds: 1.0 };
const MOST_WORKERS: f64 = 1e9;

impl Unit {
    /// Takes a name in lower case.
    pub fn named(name: &str) -> Option<Unit> {
        let (symbol, seconds) = match name {
            "s" | "sec" | "secs" | "second" | "seconds" => ("s", 1.0),
            "ms" | "msec" | "msecs" | "millis" | "millisecond" | "milliseconds" => ("ms", 1e-3),
            "us" | "µs" | "μs" | "usec" | "micros" | "microsecond" | "microseconds" => {
                ("µs", 1e-6)
            }
            "ns" | "nsec" | "nanos" | "nanosecond" | "nanoseconds" => ("ns", 1e-9),
            "m" | "min" | "mins" | "minute" | "minutes" => ("min", 60.0),
            "h" | "hr" | "hrs" | "hour" | "hours" => ("h", 3600.0),
            _ => return None,
        };
        Some(Unit { symbol, seconds })
    }
}

impl Written {
    pub fn parse(cell: &str) -> Option<Written> {
        let cell = cell.to_lowercase();
        let (digits, name) = split_suffix(&cell);
        let unit = if name.is_empty() { None } else { Some(Unit::named(name)?) };
        match decimal(digits) {
            Some((value, form)) => Some(Written { value, unit, form }),
            None if unit.is_none_or(|unit| unit == SECONDS) => clock(digits),
            None => None,
        }
    }
}

/// `8`, `8.0`, `1,024` or `8 threads`.
pub fn workers(cell: &str) -> Option<u32> {
    let (digits, noun) = split_suffix(cell);
    let is_noun = noun.is_empty() || matches!(classify(noun), Heading::Workers(_));
    let count = match decimal(digits).filter(|_| is_noun)? {
        (value, Form::Doubtful(_)) if value.fract() != 0.0 => (value * 1000.0).round(),
        (value, _) => value,
    };
    (count.fract() == 0.0 && (1.0..=MOST_WORKERS).contains(&count)).then_some(count as u32)
}

fn split_suffix(cell: &str) -> (&str, &str) {
    let digits = cell.trim_end_matches(char::is_alphabetic);
    (digits.trim_end(), &cell[digits.len()..])
}

/// `1:03.2` and `01:03:20` as Slurm prints them, and `1m3.2` as the shell's `time` does.
fn clock(text: &str) -> Option<Written> {
    let parts: Vec<&str> = text.splitn(3, [':', 'm']).collect();
    let (seconds, larger) = parts.split_last().filter(|(_, larger)| !larger.is_empty())?;
    let carry = |sum: f64, part: &&str| Some((sum + f64::from(part.parse::<u32>().ok()?)) * 60.0);
    let seconds = decimal(seconds).map(|it| it.0).filter(|it| (0.0..60.0).contains(it))?;
    let value = larger.iter().try_fold(0.0, carry)? + seconds;
    Some(Written { value, unit: Some(SECONDS), form: Form::Whole })
}

fn decimal(text: &str) -> Option<(f64, Form)> {
    let is_mark = |letter: char| matches!(letter, '.' | ',');
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let sign = if mantissa.starts_with(['-', '−']) { "-" } else { "" };
    let mantissa = mantissa.strip_prefix(['-', '−', '+']).unwrap_or(mantissa);

    let (whole, fraction, form) = match mantissa.rfind(is_mark) {
        None => (mantissa, "", Form::Whole),
        Some(place) => {
            let mark = char::from(mantissa.as_bytes()[place]);
            let (whole, fraction) = (&mantissa[..place], &mantissa[place + 1..]);
            let could_be_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            if whole.contains(mark) {
                (mantissa, "", Form::Shows(if mark == '.' { ',' } else { '.' }))
            } else if could_be_group && fraction.len() == 3 && !text.contains(['e', 'E']) {
                (whole, fraction, Form::Doubtful(mark))
            } else {
                (whole, fraction, Form::Shows(mark))
            }
        }
    };
    let is_gap = |letter: char| is_mark(letter) || letter.is_whitespace() || "'’".contains(letter);
    let groups: Vec<&str> = whole.split(is_gap).collect();
    let is_grouped_well = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|it| it.len() == 3));
    let whole = groups.concat();
    let are_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let value: f64 = format!("{sign}{whole}.{fraction}e{exponent}").parse().ok()?;
    (is_grouped_well && are_digits).then_some((value, form))
}
