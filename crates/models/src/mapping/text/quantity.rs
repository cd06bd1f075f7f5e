//! Numbers with their units.

use crate::words::excerpt;

pub struct Quantity {
    /// From large to small, each with its worth. Case does not matter.
    units: &'static [(&'static str, f64)],
    least: f64,
    most: f64,
    pub example: &'static str,
}

pub const RATE: Quantity = Quantity {
    units: &[("Top/s", 1e12), ("Gop/s", 1e9), ("Mop/s", 1e6)],
    least: 1e3,
    most: 1e18,
    example: "20 Gop/s",
};
pub const BANDWIDTH: Quantity = Quantity {
    units: &[("TB/s", 1e12), ("GB/s", 1e9), ("MB/s", 1e6)],
    least: 1e3,
    most: 1e18,
    example: "15 GB/s",
};
pub const TIME: Quantity = Quantity {
    units: &[("s", 1.0), ("ms", 1e-3), ("us", 1e-6), ("µs", 1e-6), ("μs", 1e-6), ("ns", 1e-9)],
    least: 0.0,
    most: 100.0,
    example: "5 us",
};
pub const POWER: Quantity = Quantity {
    units: &[("kW", 1e3), ("W", 1.0), ("mW", 1e-3)],
    least: 1e-6,
    most: 1e6,
    example: "10 W",
};
pub const LOSS: Quantity =
    Quantity { units: &[("%", 0.01)], least: 0.0, most: 0.95, example: "20%" };
pub const SHARE: Quantity = Quantity { most: 1.0, ..LOSS };
pub const COUNT: Quantity =
    Quantity { units: &[("", 1.0)], least: 1.0, most: 1e18, example: "4096" };
pub const COUNT_OR_NONE: Quantity = Quantity { least: 0.0, ..COUNT };

impl Quantity {
    /// The error goes on from the property's name.
    pub fn read(&self, text: &str) -> Result<f64, String> {
        let in_unit = |&(unit, worth): &(&str, f64)| {
            let (number, ending) = text.split_at_checked(text.len().checked_sub(unit.len())?)?;
            let number: f64 = number.trim().parse().ok()?;
            ending.eq_ignore_ascii_case(unit).then_some(number * worth)
        };
        // Nothing is nothing in any unit.
        let value = if text == "0" { Some(0.0) } else { self.units.iter().find_map(in_unit) };
        match value {
            // A limit that was written in another unit can come out a hair beyond itself.
            Some(value) if value >= self.least * 0.999_999 && value <= self.most * 1.000_001 => {
                Ok(value.clamp(self.least, self.most))
            }
            Some(_) => Err(format!(
                "goes from {} to {}, not `{}`",
                self.write(self.least),
                self.write(self.most),
                excerpt(text)
            )),
            None if text.is_empty() => Err(format!("needs a value, such as {}", self.example)),
            None => Err(format!("takes a value such as {}, not `{}`", self.example, excerpt(text))),
        }
    }

    /// Three significant digits, but every digit of a large count.
    pub fn write(&self, value: f64) -> String {
        let fitting = self.units.iter().find(|(_, worth)| value >= *worth);
        let &(unit, worth) = fitting.unwrap_or(&self.units[self.units.len() - 1]);
        let number = match value / worth {
            large if large >= 100.0 => large.round(),
            small => format!("{small:.2e}").parse().unwrap_or(small),
        };
        let gap = if matches!(unit, "" | "%") { "" } else { " " };
        format!("{number}{gap}{unit}")
    }
}
