//! Amdahl's law fitted to measured times, and what the fit says about the limit on scaling.

pub mod lab;
mod law;
mod limit;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::laws;
use crate::statistics::Spread;

pub use law::Law;
pub use limit::Limit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// At least two, in order of workers.
    pub rows: Vec<Row>,
    /// The time that speedups are over. With no run on one worker, it is the time on the fewest,
    /// times their number.
    pub baseline: f64,
    pub plain: Law,
    /// It takes three rows.
    pub with_overhead: Option<Law>,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub workers: u32,
    pub repeats: u32,
    pub time: Spread,
    pub speedup: f64,
    pub efficiency: f64,
    pub karp_flatt: Option<f64>,
}

impl Fit {
    /// Takes workers and positive times. `None` unless they are for two numbers of workers or more.
    pub fn of(runs: &[(u32, f64)]) -> Option<Fit> {
        let mut repeats: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
        for &(workers, time) in runs {
            repeats.entry(workers).or_default().push(time);
        }
        let (&fewest, times) = repeats.first_key_value().filter(|_| repeats.len() > 1)?;
        let baseline = Spread::of(times)?.median * f64::from(fewest);
        let row = |(&workers, times): (&u32, &Vec<f64>)| {
            let time = Spread::of(times)?;
            let speedup = baseline / time.median;
            let efficiency = laws::efficiency(speedup, workers.into());
            // On the fewest workers it would only repeat what was assumed.
            let karp_flatt = laws::karp_flatt(speedup, workers.into()).filter(|_| workers > fewest);
            Some(Row {
                workers,
                repeats: times.len() as u32,
                time,
                speedup,
                efficiency,
                karp_flatt,
            })
        };
        let rows: Vec<Row> = repeats.iter().map(row).collect::<Option<_>>()?;
        let plain = Law::fitted(&rows, false);
        let with_overhead = (rows.len() > 2).then(|| Law::fitted(&rows, true));
        let limit = limit::diagnose(&rows, plain, with_overhead);
        Some(Fit { rows, baseline, plain, with_overhead, limit })
    }

    pub fn last(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    pub fn fastest(&self) -> &Row {
        fastest(&self.rows)
    }
}

fn fastest(rows: &[Row]) -> &Row {
    rows.iter()
        .fold(&rows[0], |best, row| if row.time.median < best.time.median { row } else { best })
}
