//! The functions that expressions can call. The laws are those that draw the figures.

use std::ops::RangeInclusive;

use models::laws;

pub fn call(name: &str, arguments: &[f64]) -> Result<f64, String> {
    let found = FUNCTIONS.iter().find(|(usage, ..)| usage.split('(').next() == Some(name));
    match found {
        Some((_, counts, apply)) if counts.contains(&arguments.len()) => Ok(apply(arguments)),
        Some((usage, ..)) => Err(format!("this use of `{name}` is not of the form {usage}")),
        None => {
            let usages: Vec<_> = FUNCTIONS.iter().map(|(usage, ..)| *usage).collect();
            Err(format!("there is no function `{name}`; there are {}", usages.join(", ")))
        }
    }
}

/// How it is written, how many arguments it takes, and what it gives.
type Function = (&'static str, RangeInclusive<usize>, fn(&[f64]) -> f64);

const FUNCTIONS: &[Function] = &[
    ("min(a, b, ...)", 2..=usize::MAX, |x| x.iter().copied().fold(x[0], f64::min)),
    ("max(a, b, ...)", 2..=usize::MAX, |x| x.iter().copied().fold(x[0], f64::max)),
    ("pow(a, b)", 2..=2, |x| x[0].powf(x[1])),
    ("sqrt(x)", 1..=1, |x| x[0].sqrt()),
    ("abs(x)", 1..=1, |x| x[0].abs()),
    ("floor(x)", 1..=1, |x| x[0].floor()),
    ("ceil(x)", 1..=1, |x| x[0].ceil()),
    ("round(x[, decimals])", 1..=2, |x| round(x[0], or_zero(x, 1))),
    ("log2(x)", 1..=1, |x| x[0].log2()),
    ("ln(x)", 1..=1, |x| x[0].ln()),
    ("gcd(a, b)", 2..=2, |x| gcd(x[0].abs() as u64, x[1].abs() as u64) as f64),
    ("lower_bound(W, D, P)", 3..=3, |x| laws::time_lower_bound(x[0], x[1], x[2])),
    ("greedy_bound(W, D, P)", 3..=3, |x| laws::greedy_time_bound(x[0], x[1], x[2])),
    ("burdened_speedup(W, B, P)", 3..=3, |x| laws::burdened_speedup(x[0], x[1], x[2])),
    ("crossover(W1, D1, W2, D2)", 4..=4, |x| {
        laws::crossover_workers((x[0], x[1]), (x[2], x[3])).unwrap_or(f64::NAN)
    }),
    ("amdahl(s, P[, h])", 2..=3, |x| laws::amdahl_speedup(x[0], or_zero(x, 2), x[1])),
    ("amdahl_time(s, P[, h])", 2..=3, |x| laws::amdahl_time(x[0], or_zero(x, 2), x[1])),
    ("gustafson(s, P)", 2..=2, |x| laws::gustafson_speedup(x[0], x[1])),
    ("karp_flatt(speedup, P)", 2..=2, |x| laws::karp_flatt(x[0], x[1]).unwrap_or(f64::NAN)),
    ("roofline(peak, bandwidth, intensity)", 3..=3, |x| {
        laws::Roofline { peak_gflops: x[0], gigabytes_per_second: x[1] }.attainable(x[2])
    }),
];

fn or_zero(arguments: &[f64], index: usize) -> f64 {
    arguments.get(index).copied().unwrap_or(0.0)
}

fn round(value: f64, decimals: f64) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
