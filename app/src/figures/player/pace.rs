//! How fast a trace plays.

/// Multiples of the usual pace, with their labels.
pub const SPEEDS: [(f64, &str); 8] = [
    (1.0 / 64.0, "1/64×"),
    (1.0 / 16.0, "1/16×"),
    (0.25, "1/4×"),
    (0.5, "1/2×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (16.0, "16×"),
];

/// Indexes [`SPEEDS`].
pub const USUAL_SPEED: usize = 4;

/// A short trace plays slowly enough to read each sentence. A longer one lasts only a quarter of
/// a minute more for each tenfold in length.
pub fn steps_per_second(steps: u32, speed: usize) -> f64 {
    const READING_PACE: f64 = 1.0;
    let steps = f64::from(steps.max(10));
    (steps / (15.0 * steps.log10())).max(READING_PACE) * SPEEDS[speed].0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_traces_both_last_about_a_minute_or_less() {
        let seconds =
            |steps: u32| (f64::from(steps) / steps_per_second(steps, USUAL_SPEED)).round();
        assert_eq!([0, 8, 30, 1000, 100_000].map(seconds), [0.0, 8.0, 22.0, 45.0, 75.0]);
    }
}
