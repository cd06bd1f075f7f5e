//! The unit in which a trace's times are shown.

use crate::{Provenance, number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    /// In the trace's own units.
    pub size: f64,
    /// Empty for simulated time, which is in the graph's cost units.
    pub name: &'static str,
}

impl TimeUnit {
    /// The unit that suits a trace of this length.
    pub fn new(provenance: Provenance, makespan: u64) -> Self {
        let (size, name) = match makespan {
            _ if provenance != Provenance::Measured => (1.0, ""),
            0..1_000_000 => (1e3, "µs"),
            1_000_000..1_000_000_000 => (1e6, "ms"),
            _ => (1e9, "s"),
        };
        Self { size, name }
    }

    pub fn count(self, time: f64) -> f64 {
        time / self.size
    }

    /// Simulated time is exact, so it keeps every digit.
    pub fn number(self, time: u64) -> String {
        match self.name {
            "" => number::grouped(time),
            _ => number::short(self.count(time as f64)),
        }
    }

    /// Like [`TimeUnit::text`], but never more than nine characters of number.
    pub fn brief(self, time: u64) -> String {
        match self.name {
            "" if time >= 10_000_000 => number::short(time as f64),
            _ => self.text(time),
        }
    }

    pub fn text(self, time: u64) -> String {
        format!("{} {}", self.number(time), self.name).trim_end().into()
    }
}
