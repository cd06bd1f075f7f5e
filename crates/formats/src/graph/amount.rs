//! One cost as it is written: a number, perhaps with a unit of time.

use models::graph::Measure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Negative,
    Comma,
    TooLarge,
    Unreadable,
}

/// A label that ends in a cost.
pub struct Ending<'label> {
    pub name: &'label str,
    /// Without its parentheses.
    pub cost: &'label str,
    /// Whether it could be a call, such as `fib(4)`: no space, and no unit.
    pub is_like_a_call: bool,
}

const LARGEST: f64 = 1e100;

/// How each unit of time is spelled.
const TIMES: [(Measure, &[&str]); 8] = [
    (Measure::Nanoseconds, &["ns", "nsec", "nanosecond"]),
    (Measure::Microseconds, &["us", "µs", "μs", "usec", "microsecond"]),
    (Measure::Milliseconds, &["ms", "msec", "millisecond"]),
    (Measure::Seconds, &["s", "sec", "second"]),
    (Measure::Minutes, &["m", "min", "minute"]),
    (Measure::Hours, &["h", "hr", "hour"]),
    (Measure::Days, &["d", "day"]),
    (Measure::Weeks, &["w", "wk", "week"]),
];

impl Amount {
    pub fn new(value: f64, measure: Measure) -> Result<Amount, Flaw> {
        match value {
            ..0.0 => Err(Flaw::Negative),
            0.0..=LARGEST => Ok(Amount { value, measure }),
            _ => Err(Flaw::TooLarge),
        }
    }

    pub fn parse(text: &str) -> Result<Amount, Flaw> {
        let (number, unit) = split_unit(text.trim());
        let measure = if unit.is_empty() { Some(Measure::Plain) } else { time_named(unit) };
        let measure = measure.filter(|_| is_numeral(number)).ok_or(Flaw::Unreadable)?;
        if number.starts_with('−') {
            return Err(Flaw::Negative);
        }
        let flaw = if number.contains(',') { Flaw::Comma } else { Flaw::Unreadable };
        Amount::new(number.parse().map_err(|_| flaw)?, measure)
    }

    /// A plain number is taken to be in that measure already.
    pub fn value_in(self, measure: Measure) -> f64 {
        let lengths = self.measure.nanoseconds().zip(measure.nanoseconds());
        self.value * lengths.map_or(1.0, |(own, other)| own / other)
    }
}

impl Flaw {
    /// Follows the cost in a sentence.
    pub fn complaint(self) -> &'static str {
        match self {
            Flaw::Negative => "is negative",
            Flaw::Comma => "has a comma; write it with a decimal point and no separators",
            Flaw::TooLarge => "is above the limit of 1e100",
            Flaw::Unreadable => "is not a number, or a number with a unit of time",
        }
    }
}

/// Finds `(3)`, `(3 d)` or `3 d` at the end of a label.
pub fn ending(label: &str) -> Option<Ending<'_>> {
    let label = label.trim_end();
    let (before, cost, is_bracketed) = match label.strip_suffix(')') {
        Some(inside) => inside.rsplit_once('(').map(|(before, cost)| (before, cost, true))?,
        None => {
            let (number, _) = split_unit(label);
            let start =
                number.rsplit(|it: char| it.is_whitespace() || ":=/|".contains(it)).next()?;
            let (before, cost) = label.split_at(number.len() - start.len());
            (before, cost, false)
        }
    };
    let (number, unit) = split_unit(cost.trim());
    let is_cost = match unit {
        // The comma in `gemm(2,1)` separates two indices.
        "" => is_bracketed && is_numeral(number) && number.replace('−', "-").parse::<f64>().is_ok(),
        unit => is_numeral(number) && time_named(unit).is_some(),
    };
    is_cost.then(|| Ending {
        name: before.trim_end_matches(|it: char| it.is_whitespace() || ":=,/|·–—".contains(it)),
        cost,
        is_like_a_call: unit.is_empty() && before.ends_with(|it: char| !it.is_whitespace()),
    })
}

fn split_unit(text: &str) -> (&str, &str) {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    (number.trim_end(), unit)
}

/// Whether it is meant as a number, even one that cannot be used.
fn is_numeral(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    digits.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|it| it.is_ascii_digit() || ".,eE+-".contains(it))
}

/// A single letter counts only in lower case, since `3D` and `5M` are no times.
fn time_named(unit: &str) -> Option<Measure> {
    let unit = if unit.len() > 1 { unit.to_lowercase() } else { unit.to_owned() };
    let singular = unit.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(&unit);
    let is_named = |names: &[&str]| names.contains(&unit.as_str()) || names.contains(&singular);
    TIMES.iter().find(|time| is_named(time.1)).map(|time| time.0)
}
