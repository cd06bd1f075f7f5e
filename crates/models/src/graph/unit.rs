//! What a graph's whole-number costs stand for.

use serde::{Deserialize, Serialize};

/// A cost of 1 stands for ten to the power `exponent` of `measure`. So costs such as 0.25 s or 3e20
/// stay whole numbers, which schedules add up without error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CostUnit {
    pub exponent: i16,
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Measure {
    /// A program's operations or strands.
    #[default]
    Counted,
    /// Numbers that came without a unit.
    Plain,
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
}

impl CostUnit {
    /// The cost in the measure, with every digit and nothing else: `1028.704`.
    pub fn digits(self, cost: u64) -> String {
        let places = usize::from(self.exponent.unsigned_abs());
        if self.exponent >= 0 {
            return cost.to_string() + &"0".repeat(if cost == 0 { 0 } else { places });
        }
        let digits = format!("{cost:0width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        match fraction.trim_end_matches('0') {
            "" => whole.to_owned(),
            fraction => format!("{whole}.{fraction}"),
        }
    }

    /// With the measure's symbol, if it has one: `3 d`.
    pub fn text(self, cost: u64) -> String {
        format!("{} {}", self.digits(cost), self.measure.symbol()).trim_end().to_owned()
    }

    /// The cost that stands for 1 of the measure.
    pub fn size(self) -> f64 {
        10f64.powi(-i32::from(self.exponent))
    }
}

impl Measure {
    /// `None` unless it is a time.
    pub fn nanoseconds(self) -> Option<f64> {
        match self {
            Measure::Counted | Measure::Plain => None,
            Measure::Nanoseconds => Some(1.0),
            Measure::Microseconds => Some(1e3),
            Measure::Milliseconds => Some(1e6),
            Measure::Seconds => Some(1e9),
            Measure::Minutes => Some(60e9),
            Measure::Hours => Some(3600e9),
            Measure::Days => Some(86_400e9),
            Measure::Weeks => Some(604_800e9),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Measure::Counted | Measure::Plain => "",
            Measure::Nanoseconds => "ns",
            Measure::Microseconds => "µs",
            Measure::Milliseconds => "ms",
            Measure::Seconds => "s",
            Measure::Minutes => "min",
            Measure::Hours => "h",
            Measure::Days => "d",
            Measure::Weeks => "wk",
        }
    }
}
