//! Formulas for speedup and attainable performance. Their results are [`crate::Provenance::Model`].

use serde::{Deserialize, Serialize};

/// Work over span. A computation with no span counts as serial.
pub fn parallelism(work: f64, span: f64) -> f64 {
    if span > 0.0 { work / span } else { 1.0 }
}

/// The work and span laws: no schedule takes less than max(W/P, D).
pub fn time_lower_bound(work: f64, span: f64, workers: f64) -> f64 {
    (work / workers).max(span)
}

/// No greedy schedule takes more than W/P + D.
pub fn greedy_time_bound(work: f64, span: f64, workers: f64) -> f64 {
    work / workers + span
}

/// The P at which two programs, each given as work and span, have the same greedy bound.
pub fn crossover_workers(first: (f64, f64), second: (f64, f64)) -> Option<f64> {
    let workers = (first.0 - second.0) / (second.1 - first.1);
    (workers.is_finite() && workers > 0.0).then_some(workers)
}

/// min(P, W/D).
pub fn speedup_upper_bound(work: f64, span: f64, workers: f64) -> f64 {
    parallelism(work, span).min(workers)
}

/// The speedup that any greedy schedule reaches: W / (W/P + D).
pub fn greedy_speedup_bound(work: f64, span: f64, workers: f64) -> f64 {
    1.0 / (1.0 / workers + 1.0 / parallelism(work, span))
}

/// Cilkscale's estimate of the least speedup, once steals are paid for.
pub fn burdened_speedup(work: f64, burdened_span: f64, workers: f64) -> f64 {
    const SPAN_COEFFICIENT: f64 = 1.7;
    workers / (1.0 + SPAN_COEFFICIENT * (workers - 1.0) / parallelism(work, burdened_span))
}

pub fn efficiency(speedup: f64, workers: f64) -> f64 {
    speedup / workers
}

/// s + (1 - s)/P + h, where the serial program takes 1.
pub fn amdahl_time(serial_fraction: f64, overhead: f64, workers: f64) -> f64 {
    serial_fraction + (1.0 - serial_fraction) / workers + overhead
}

pub fn amdahl_speedup(serial_fraction: f64, overhead: f64, workers: f64) -> f64 {
    1.0 / amdahl_time(serial_fraction, overhead, workers)
}

/// The speedup on unlimited workers.
pub fn amdahl_limit(serial_fraction: f64, overhead: f64) -> f64 {
    1.0 / (serial_fraction + overhead)
}

/// The scaled speedup, where the serial fraction is of the parallel run's time.
pub fn gustafson_speedup(serial_fraction: f64, workers: f64) -> f64 {
    workers - serial_fraction * (workers - 1.0)
}

/// The serial fraction that would explain this speedup. One worker tells nothing.
pub fn karp_flatt(speedup: f64, workers: f64) -> Option<f64> {
    (workers > 1.0 && speedup > 0.0)
        .then(|| (1.0 / speedup - 1.0 / workers) / (1.0 - 1.0 / workers))
}

/// A machine's two roofs. Intensity is in FLOP per byte.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roofline {
    pub peak_gflops: f64,
    pub gigabytes_per_second: f64,
}

impl Roofline {
    /// In GFLOP/s.
    pub fn attainable(self, intensity: f64) -> f64 {
        self.peak_gflops.min(self.gigabytes_per_second * intensity)
    }

    /// The intensity at which the roofs meet.
    pub fn ridge(self) -> f64 {
        self.peak_gflops / self.gigabytes_per_second
    }

    pub fn is_memory_bound(self, intensity: f64) -> bool {
        intensity < self.ridge()
    }
}
