//! The unit in which a trace's times are shown.

use models::graph::CostUnit;
use models::player::Summary;

use crate::{Provenance, number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    /// In the trace's own units.
    pub size: f64,
    /// Empty for simulated time, unless the graph's costs are times.
    pub name: &'static str,
    /// For simulated time, which is exact, and so keeps every digit.
    exact: Option<CostUnit>,
}

impl TimeUnit {
    /// The unit that suits this trace, on an axis that reaches at least as far as `until`.
    pub fn of(summary: &Summary, until: u64) -> Self {
        if summary.provenance == Provenance::Measured {
            return Self::of_nanoseconds(summary.makespan.max(until));
        }
        let unit = summary.unit;
        Self { size: unit.size(), name: unit.measure.symbol(), exact: Some(unit) }
    }

    /// The unit that suits so many nanoseconds.
    pub fn of_nanoseconds(length: u64) -> Self {
        let (size, name) = match length {
            0..1_000_000 => (1e3, "µs"),
            1_000_000..1_000_000_000 => (1e6, "ms"),
            _ => (1e9, "s"),
        };
        Self { size, name, exact: None }
    }

    /// Whether every time is a whole number of it.
    pub fn is_whole(self) -> bool {
        self.size <= 1.0
    }

    pub fn count(self, time: f64) -> f64 {
        time / self.size
    }

    pub fn number(self, time: u64) -> String {
        match self.exact {
            Some(unit) => number::in_groups(&unit.digits(time)),
            None => number::short(self.count(time as f64)),
        }
    }

    /// Like [`TimeUnit::text`], but never more than nine characters of number.
    pub fn brief(self, time: u64) -> String {
        Self { exact: self.exact.filter(|_| self.number(time).len() <= 9), ..self }.text(time)
    }

    pub fn text(self, time: u64) -> String {
        format!("{} {}", self.number(time), self.name).trim_end().into()
    }
}
