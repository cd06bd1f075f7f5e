//! What a sweep predicts for real runs, and whether they bear it out.

use models::laws;
use models::statistics::Spread;
use protocol::SpeedupSweep;

use crate::number::{counted, short};

/// A few timed runs on a shared machine can differ by this share for no reason.
const NOISE: f64 = 0.15;

/// The median simulation, along the chart's line between the counts that were simulated. A graph
/// that was too large to simulate gets the greedy bound.
pub fn predicted_speedup(sweep: &SpeedupSweep, workers: u32) -> f64 {
    let below = sweep.points.iter().rfind(|point| point.workers <= workers);
    let above = sweep.points.iter().find(|point| point.workers >= workers);
    let (Some(below), Some(above)) = (below, above) else {
        let (work, span) = (sweep.totals.work as f64, sweep.totals.span as f64);
        return laws::greedy_speedup_bound(work, span, workers.into());
    };
    let gap = (above.workers - below.workers).max(1);
    let share = f64::from(workers - below.workers) / f64::from(gap);
    below.speedup.median + share * (above.speedup.median - below.speedup.median)
}

/// Whether the prediction holds, as a headline and a reason that may be empty.
pub fn verdict(sweep: &SpeedupSweep, workers: u32, measured: f64) -> (&'static str, &'static str) {
    match measured / predicted_speedup(sweep, workers) {
        ratio if ratio < 1.0 - NOISE => (
            "Real runs fall short.",
            "The prediction leaves out memory traffic, the time to wake a worker, and whatever \
             else this device is running.",
        ),
        ratio if ratio > 1.0 + NOISE => (
            "Real runs beat the prediction.",
            "More workers bring more cache, and timing is noisy: run it again to see.",
        ),
        _ => ("The prediction holds.", ""),
    }
}

/// Both speedups, on the same number of workers.
pub fn comparison(sweep: &SpeedupSweep, workers: u32, measured: f64) -> String {
    format!(
        "On {} the prediction is {}×, and real runs reached {}×.",
        counted(workers.into(), "worker"),
        short(predicted_speedup(sweep, workers)),
        short(measured),
    )
}

/// Compares the times on one worker with those of the serial program. Spawns are blamed only if
/// every run with them was slower than every run without.
pub fn spawn_overhead(one_worker: Spread, serial: Spread) -> String {
    let ratio = short(one_worker.median / serial.median);
    let opening = format!("One worker takes {ratio}× the time of the serial program");
    match one_worker.minimum > serial.maximum {
        true => format!("{opening}, which has no spawns to pay for."),
        false => format!("{opening}. That is timing noise, and not the cost of its spawns."),
    }
}
