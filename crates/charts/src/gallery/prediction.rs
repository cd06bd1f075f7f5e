//! What a sweep predicts for real runs, and whether they bear it out.

use std::sync::Arc;

use models::costs::Anchor;
use models::laws;
use models::statistics::{Spread, ratio};
use protocol::SpeedupSweep;

use super::{MeasuredTime, point_of};
use crate::number::{counted, percent, short};
use crate::{Axis, Chart, Point, Provenance, Scale, Series, Weight};

/// A prediction holds if it is within this share of the measured time.
const TOLERANCE: f64 = 0.15;

/// Times in milliseconds, from a sweep that was simulated with the anchor's costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub sweep: Arc<SpeedupSweep>,
    pub anchor: Anchor,
}

impl Forecast {
    pub fn milliseconds(&self, workers: u32) -> f64 {
        let totals = self.sweep.totals;
        match simulated_speedup(&self.sweep, workers) {
            Some(speedup) => self.anchor.serial_milliseconds / speedup,
            None => {
                self.anchor.greedy_milliseconds(totals.work, totals.span, totals.spawns, workers)
            }
        }
    }

    /// How long this many of the program's operations take.
    pub fn milliseconds_of(&self, operations: f64) -> f64 {
        self.anchor.serial_milliseconds * operations / self.sweep.totals.work.max(1) as f64
    }

    /// As a share of the measured median. It is negative if the prediction is too quick.
    pub fn error(&self, measured: MeasuredTime) -> f64 {
        self.milliseconds(measured.workers) / measured.milliseconds.median - 1.0
    }

    /// Whether the prediction holds, as a headline and a reason that may be empty.
    pub fn verdict(&self, measured: MeasuredTime) -> (&'static str, &'static str) {
        match self.error(measured) {
            _ if measured.milliseconds.is_noisy() => {
                ("These runs are too unsteady to judge the prediction.", "")
            }
            error if error < -TOLERANCE => (
                "The prediction is too quick.",
                "It leaves out memory traffic, waking a worker, and other programs.",
            ),
            error if error > TOLERANCE => (
                "The prediction is too slow.",
                "More workers bring more cache, and timing is noisy: run it again to see.",
            ),
            _ => ("The prediction holds.", ""),
        }
    }

    pub fn comparison(&self, measured: MeasuredTime) -> String {
        let error = self.error(measured);
        format!(
            "For {} it says {} ms, which is {} {} the measured {} ms.",
            counted(measured.workers.into(), "worker"),
            short(self.milliseconds(measured.workers)),
            percent(error.abs()),
            if error < 0.0 { "under" } else { "over" },
            short(measured.milliseconds.median),
        )
    }

    pub fn method(&self) -> &'static str {
        match self.provenance() {
            Provenance::Simulated => "The simulator runs the timed size with these costs.",
            _ => {
                "This size is too large to simulate, so the prediction is the greedy bound, with the spawns added to the work."
            }
        }
    }

    pub fn provenance(&self) -> Provenance {
        if self.sweep.points.is_empty() { Provenance::Model } else { Provenance::Simulated }
    }
}

/// Time against workers, a little past those that were measured.
pub fn predicted_times(forecast: &Forecast, measured: &[MeasuredTime]) -> Chart {
    let most = measured.last().map_or(1, |time| time.workers);
    let counts: Vec<f64> = (1..=(most + most / 4).max(4)).map(f64::from).collect();
    let predicted =
        counts.iter().map(|&count| Point::new(count, forecast.milliseconds(count as u32)));
    let real = measured.iter().map(|time| point_of(time.workers.into(), time.milliseconds));
    let serial = forecast.anchor.serial_milliseconds;
    let reading = measured
        .last()
        .map(|&most| format!("{} {}", forecast.verdict(most).0, forecast.comparison(most)));
    Chart {
        title: "Predicted and measured time".into(),
        reading: reading.unwrap_or_default(),
        x: Axis::new("Workers", Scale::Linear).unit("P").whole().from(0.5),
        y: Axis::new("Time", Scale::Linear).unit("ms").from(0.0),
        series: vec![
            Series::model("Serial time over P", &counts, |workers| serial / workers),
            Series::new("Prediction", forecast.provenance(), predicted).weight(Weight::Strong),
            Series::new("Real runs", Provenance::Measured, real),
        ],
        markers: Vec::new(),
    }
}

/// Against one worker, as measured speedups are. A graph that was too large to simulate gets the
/// greedy bound.
pub fn predicted_speedup(sweep: &SpeedupSweep, workers: u32) -> f64 {
    let (work, span) = (sweep.totals.work as f64, sweep.totals.span as f64);
    match simulated_speedup(sweep, workers) {
        Some(speedup) => speedup / baseline(sweep),
        None => laws::greedy_speedup_bound(work, span, workers.into()),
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
    let ratio = ratio(one_worker, serial);
    let opening =
        format!("One worker takes {}× the time of the serial program", short(ratio.median));
    match ratio.least > 1.0 {
        true => format!("{opening}, which has no spawns to pay for."),
        false => format!("{opening}. That is timing noise, and not the cost of its spawns."),
    }
}

/// What a sweep's speedups must be divided by. They are against the work, but a prediction stands
/// beside real speedups, which are against one worker that pays for its spawns.
pub(super) fn baseline(sweep: &SpeedupSweep) -> f64 {
    simulated_speedup(sweep, 1).filter(|_| sweep.is_prediction).unwrap_or(1.0)
}

/// The median simulation, along the chart's line between the counts that were simulated.
fn simulated_speedup(sweep: &SpeedupSweep, workers: u32) -> Option<f64> {
    let below = sweep.points.iter().rfind(|point| point.workers <= workers)?;
    let above = sweep.points.iter().find(|point| point.workers >= workers)?;
    let gap = (above.workers - below.workers).max(1);
    let share = f64::from(workers - below.workers) / f64::from(gap);
    Some(below.speedup.median + share * (above.speedup.median - below.speedup.median))
}
