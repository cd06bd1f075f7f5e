//! What a fit says about the limit on scaling.

use serde::{Deserialize, Serialize};

use super::{Law, Row, fastest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// The efficiency is still high on the most workers.
    NoneYet,
    Superlinear,
    /// No run is clearly faster than the one on the fewest workers.
    NoGain,
    SerialCode,
    Overhead,
    /// The time rises again after its best.
    Slowdown,
    /// Two rows fit any cause.
    TooFewRows,
    /// Neither law comes near the times.
    Unexplained,
}

/// Differences smaller than this share are put down to noise.
const NOISE: f64 = 0.05;

pub(super) fn diagnose(rows: &[Row], plain: Law, with_overhead: Option<Law>) -> Limit {
    let (first, last, best) = (&rows[0], &rows[rows.len() - 1], fastest(rows));
    if best.time.median > first.time.median * (1.0 - NOISE) {
        return Limit::NoGain;
    } else if last.time.median > best.time.median * (1.0 + NOISE) {
        return Limit::Slowdown;
    } else if last.efficiency > 1.0 + NOISE {
        return Limit::Superlinear;
    } else if last.efficiency >= 1.0 - 2.0 * NOISE {
        return Limit::NoneYet;
    }
    let Some(law) = with_overhead else { return Limit::TooFewRows };
    // On the most workers, both parts lose time in proportion to P - 1.
    let overhead = law.overhead_per_worker * f64::from(last.workers);
    let overhead_matters = overhead > (overhead + law.serial_fraction) / 4.0;
    let (error, plain_error) = (law.error(rows), plain.error(rows));
    if error > 2.0 * NOISE {
        Limit::Unexplained
    } else if overhead_matters && plain_error > 0.01 && error < plain_error / 2.0 {
        Limit::Overhead
    } else {
        Limit::SerialCode
    }
}
