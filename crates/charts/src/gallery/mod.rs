//! The charts that Spanlab shows, each with a sentence that reads it.

mod amdahl;
mod banks;
mod communication;
mod crossover;
mod grain;
mod memory;
mod miss_curve;
mod parallelism;
mod pipeline;
mod prediction;
mod roofline;
mod scaling;
mod speedup;
mod timed_grain;
pub mod timings;

use models::statistics::Spread;

pub use self::amdahl::{Amdahl, amdahl};
pub use self::banks::bank_rates;
pub use self::communication::communication;
pub use self::crossover::crossover;
pub use self::grain::grain;
pub use self::memory::{bandwidth, latency};
pub use self::miss_curve::miss_curve;
pub use self::parallelism::parallelism;
pub use self::pipeline::pipeline_cycles;
pub use self::prediction::{
    Forecast, comparison, predicted_speedup, predicted_times, spawn_overhead,
};
pub use self::roofline::{Placed, machine_roofs, roofline};
pub use self::scaling::{gustafson, karp_flatt};
pub use self::speedup::speedup;
pub use self::timed_grain::timed_grain;
use crate::{Axis, Marker, Point, Provenance, Scale, Series};

/// Repeated real runs on some workers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredTime {
    pub workers: u32,
    pub milliseconds: Spread,
}

/// Every whole number of workers that an axis must show.
fn worker_counts(needed: impl IntoIterator<Item = u32>) -> Vec<f64> {
    let most = needed.into_iter().fold(models::SLIDER_WORKERS, u32::max).min(models::MAX_WORKERS);
    (1..=most).map(f64::from).collect()
}

fn workers_axis(scale: Scale, counts: &[f64]) -> Axis {
    let least = if scale == Scale::Linear { 0.0 } else { 1.0 };
    Axis::new("Workers", scale).unit("P").whole().from(least).up_to(counts.len() as f64)
}

/// Starts a little under 1, so that a point there is clear of the axis, unless one is lower still.
fn speedup_axis(scale: Scale, series: &[Series], top: f64) -> Axis {
    let results = series.iter().filter(|series| series.provenance != Provenance::Model);
    let points = results.flat_map(|series| &series.points);
    let ranges = points.map(|point| point.spread.unwrap_or((point.y, point.y)));
    let (low, high) = ranges.fold((1.0f64, top), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let axis = Axis::new("Speedup", scale).unit("×");
    // The top moves in whole doublings, so that a slider is seen to move the curve and not the axis.
    axis.from(if scale == Scale::Linear { 0.0 } else { low * 0.8 }).up_to(high.log2().ceil().exp2())
}

fn current_workers(workers: u32) -> Marker {
    Marker::Current { x: workers.into(), label: format!("P = {workers}") }
}

/// The median, with the full range of the repeats.
fn point_of(x: f64, spread: Spread) -> Point {
    Point::new(x, spread.median).spread(spread.minimum, spread.maximum)
}

/// Speedups over the median time on one worker. There are none until that has been measured.
fn measured_speedups(times: &[MeasuredTime]) -> Series {
    let alone = times.iter().find(|time| time.workers == 1).map(|time| time.milliseconds.median);
    let point = |time: &MeasuredTime| {
        let Spread { minimum, median, maximum, .. } = time.milliseconds;
        let alone = alone.filter(|_| minimum > 0.0)?;
        Some(
            Point::new(time.workers.into(), alone / median)
                .spread(alone / maximum, alone / minimum),
        )
    };
    let mut points: Vec<Point> = times.iter().filter_map(point).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    Series::new("Real runs", Provenance::Measured, points)
}
