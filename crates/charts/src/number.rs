//! Numbers as people read them.

use models::graph::CostUnit;
pub use models::words::{grouped, in_groups};

/// About three significant digits, with no trailing zeros: `0.167`, `4.71`, `2,048`, `1.25M`.
pub fn short(value: f64) -> String {
    let size = value.abs();
    if value.is_nan() {
        "–".into()
    } else if value.is_infinite() {
        "∞".into()
    } else if size >= 1e15 || (size < 1e-4 && size > 0.0) {
        format!("{value:.1e}")
    } else if size >= 1e5 {
        with_suffix(value)
    } else if size >= 1000.0 {
        let sign = if value < 0.0 { "-" } else { "" };
        format!("{sign}{}", grouped(size.round() as u64))
    } else {
        three_digits(value)
    }
}

/// Like [`short`], with thousands as `k` on a round number, so that an axis's labels look alike.
pub fn tick(value: f64) -> String {
    let is_round = value.abs() >= 1000.0 && value.abs() < 1e15 && value % 100.0 == 0.0;
    if is_round { with_suffix(value) } else { short(value) }
}

/// Every digit of a cost, with its unit: `1,028.704 s`.
pub fn cost(cost: u64, unit: CostUnit) -> String {
    in_groups(&unit.text(cost))
}

pub fn percent(fraction: f64) -> String {
    let percent = fraction * 100.0;
    format!("{}%", short(if percent >= 9.95 { percent.round() } else { percent }))
}

/// `+1.2%`, `-0.4%`, `0.0%`.
pub fn signed_percent(fraction: f64) -> String {
    match (fraction * 1000.0).round() / 10.0 {
        0.0 => "0.0%".into(),
        percent => format!("{percent:+.1}%"),
    }
}

/// `1 worker`, `2 workers`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn with_suffix(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M")];
    // Just under a unit rounds up to it, and should not print as 1000k.
    let fitting = units.into_iter().find(|(unit, _)| value.abs() >= unit * 0.9995);
    let (unit, suffix) = fitting.unwrap_or((1e3, "k"));
    format!("{}{suffix}", three_digits(value / unit))
}

fn three_digits(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let decimals = (2.0 - value.abs().log10().floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// In the largest binary unit that fits, such as `48 KiB`.
pub fn bytes(count: u64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|&(_, size)| count >= size) {
        Some((unit, size)) => format!("{} {unit}", short(count as f64 / size as f64)),
        None => format!("{count} B"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_keeps_three_digits() {
        let values = [0.0, 1.0 / 6.0, 4.7059, 10.0, 100.0, 2048.0, -2048.0, 999_999.0, 1.25e6];
        let texts = ["0", "0.167", "4.71", "10", "100", "2,048", "-2,048", "1M", "1.25M"];
        assert_eq!(values.map(short), texts);
    }

    #[test]
    fn a_percentage_just_under_ten_rounds_up() {
        assert_eq!([0.0125, 0.0999, 0.456].map(percent), ["1.25%", "10%", "46%"]);
    }

    #[test]
    fn ticks_abbreviate_only_round_thousands() {
        assert_eq!([500.0, 1500.0, 1024.0, 2e4].map(tick), ["500", "1.5k", "1,024", "20k"]);
    }
}
