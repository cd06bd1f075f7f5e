//! The listings that the lab opens with.

/// Stands for the text in the `listing` setting.
pub const OWN: &str = "own";

/// Keys and labels, in the order of `LISTINGS`.
pub const NAMES: &[(&str, &str)] = &[
    ("two-sums", "a = b + c; d = e − f"),
    ("chain", "One result, four readers"),
    ("hazards", "Three kinds of hazard"),
    ("saxpy", "y = a x + y"),
    ("software-pipeline", "y = a x + y, software-pipelined"),
    ("reciprocal", "b = a × a; c = 1 / b"),
    ("recurrence", "A loop that cannot be split"),
    ("one-sum", "Sum, one accumulator"),
    ("four-sums", "Sum, four accumulators"),
    (OWN, "Your listing"),
];

const LISTINGS: [&str; NAMES.len() - 1] = [
    include_str!("two-sums.s"),
    include_str!("chain.s"),
    include_str!("hazards.s"),
    include_str!("saxpy.s"),
    include_str!("software-pipeline.s"),
    include_str!("reciprocal.s"),
    include_str!("recurrence.s"),
    include_str!("one-sum.s"),
    include_str!("four-sums.s"),
];

pub fn listing(key: &str) -> Option<&'static str> {
    LISTINGS.get(NAMES.iter().position(|(name, _)| *name == key)?).copied()
}
