//! Many simulations for one chart, as a job that any thread can run.

mod grain;
mod speedup;

use std::sync::Arc;

use models::graph::Graph;
use models::simulate::{Outcome, Settings, SettingsError, outcome};
use models::statistics::Spread;
use protocol::{Failure, GrainPoint, GrainSweep, Reply, SpeedupPoint, SpeedupSweep};
use rayon::prelude::*;

use crate::study::{cannot_simulate, speedup};

/// Its points are independent: run them in any order, and hand the samples back in theirs.
pub struct Sweep {
    points: Vec<Point>,
    seeds: u32,
    chart: Chart,
}

/// One point's outcome for each seed.
pub struct Sample(Result<Vec<Outcome>, SettingsError>);

struct Point {
    graph: Arc<Graph>,
    settings: Settings,
}

/// The reply, but for its points.
enum Chart {
    Speedup(SpeedupSweep),
    Prediction(SpeedupSweep),
    Grain { workers: u32, grains: Vec<u64> },
}

/// How many strands a sweep may simulate in all, before it makes do with fewer seeds.
const STRAND_BUDGET: usize = 2_000_000;
const MOST_SEEDS: usize = 7;

impl Sweep {
    /// Runs every point on Rayon's pool, and waits.
    pub fn run(&self) -> Reply {
        let indices = (0..self.point_count()).into_par_iter();
        self.finish(indices.map(|index| self.run_point(index)).collect())
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// The first seed is the request's own, so the run on screen lies within the spread.
    pub fn run_point(&self, index: usize) -> Sample {
        let Point { graph, settings } = &self.points[index];
        let run_with = |offset: u32| {
            let seed = settings.seed.wrapping_add(offset.into());
            outcome(graph, &Settings { seed, ..settings.clone() })
        };
        Sample((0..self.seeds).map(run_with).collect())
    }

    pub fn finish(&self, samples: Vec<Sample>) -> Reply {
        self.reply(samples).unwrap_or_else(Reply::Failed)
    }

    fn new(points: Vec<Point>, chart: Chart) -> Sweep {
        let strands: usize = points.iter().map(|point| point.graph.strand_count()).sum();
        // Only thieves make random choices.
        let is_random = points.iter().any(|point| point.settings.policy.has_deques());
        let most_seeds = if is_random { MOST_SEEDS } else { 1 };
        let seeds = (STRAND_BUDGET / strands.max(1)).clamp(1, most_seeds) as u32;
        Sweep { points, seeds, chart }
    }

    fn reply(&self, samples: Vec<Sample>) -> Result<Reply, Failure> {
        let outcomes: Result<Vec<_>, _> = samples.into_iter().map(|sample| sample.0).collect();
        let outcomes = outcomes.map_err(cannot_simulate)?;
        let (runs, seeds) = (self.points.iter().zip(&outcomes), self.seeds);
        let speedups = |sweep: &SpeedupSweep| {
            let points = runs.clone().map(|(point, outcomes)| point.speedup(outcomes)).collect();
            SpeedupSweep { points, seeds, ..sweep.clone() }
        };
        Ok(match &self.chart {
            Chart::Speedup(sweep) => Reply::Speedup(speedups(sweep)),
            Chart::Prediction(sweep) => {
                Reply::Prediction(SpeedupSweep { is_prediction: true, ..speedups(sweep) })
            }
            Chart::Grain { workers, grains } => {
                let points = runs.zip(grains).map(|((point, runs), &at)| point.time(at, runs));
                let policy = self.points.first().map(|it| it.settings.policy).unwrap_or_default();
                Reply::Grain(GrainSweep {
                    workers: *workers,
                    policy,
                    points: points.collect(),
                    seeds,
                })
            }
        })
    }
}

impl Point {
    fn speedup(&self, outcomes: &[Outcome]) -> SpeedupPoint {
        SpeedupPoint {
            workers: self.settings.workers,
            speedup: spread(outcomes, |run| speedup(self.graph.work(), run.makespan)),
            steals: spread(outcomes, |run| run.steals.into()),
        }
    }

    fn time(&self, grain: u64, outcomes: &[Outcome]) -> GrainPoint {
        GrainPoint {
            grain,
            work: self.graph.work(),
            span: self.graph.span(),
            time: spread(outcomes, |run| run.makespan as f64),
            steals: spread(outcomes, |run| run.steals.into()),
        }
    }
}

fn spread(outcomes: &[Outcome], figure: impl Fn(&Outcome) -> f64) -> Spread {
    let figures: Vec<f64> = outcomes.iter().map(figure).collect();
    Spread::of(&figures).expect("a point has at least one seed")
}
