//! Plays the stream under each strategy in turn, several times over.

use std::hint::black_box;

use super::{Equipment, SAXPY, operators};
use crate::mapping::experiment::{Device, Experiment, Record, Run, Step, Strategy};
use crate::mapping::runtime::Mapper;
use crate::mapping::stream::{StreamKind, stream};
use crate::mapping::{Scenario, Shape};
use crate::statistics::median;

/// A step repeats a small shape until it has this many operations, which take about 100 µs. The
/// rule looks at no unit and no strategy.
const LEAST_OPERATIONS: f64 = 2e6;
/// Handing each of more than these to the workers would make a round take seconds.
const MOST_TASKS: f64 = 512.0;
/// Under a coarser clock than this, steps are longer in proportion.
const USUAL_TICK: f64 = 25e-6;

pub struct Rounds {
    /// As calibrated. Every round starts from it.
    mapper: Mapper,
    steps: Vec<Step>,
    strategies: Vec<Strategy>,
    round_count: usize,
    /// Round by round.
    played: Vec<Run>,
}

impl Rounds {
    pub fn new(
        mapper: Mapper,
        scenario: &Scenario,
        equipment: Equipment,
        round_count: usize,
    ) -> Rounds {
        let stretch = (equipment.tick / USUAL_TICK).max(1.0);
        let step = |shape: Shape| {
            let tasks = LEAST_OPERATIONS / shape.task(mapper.tasks()).operations;
            Step { shape, tasks: (tasks.min(MOST_TASKS) * stretch).ceil() as u32 }
        };
        let shapes = stream(real_kind(scenario), scenario.length, scenario.seed, &mapper);
        let steps = shapes.into_iter().map(step).collect();
        let strategies = Strategy::all(mapper.platform(), scenario.fixed_share);
        Rounds { mapper, steps, strategies, round_count, played: Vec::new() }
    }

    /// Plays the stream once. After the last time it gives the result, and each round's times.
    pub fn advance(&mut self, device: &mut impl Device) -> Option<(Experiment, Vec<Vec<f64>>)> {
        let strategy = self.strategies[self.played.len() % self.strategies.len()];
        let mut run = strategy.play(&self.steps, &self.mapper, device)?;
        if strategy == Strategy::Adaptive {
            run.deciding = self.time_deciding(&run, device);
        }
        self.played.push(run);
        (self.played.len() == self.round_count * self.strategies.len()).then(|| self.result())
    }

    /// In rounds.
    pub fn played(&self) -> f64 {
        self.played.len() as f64 / self.strategies.len() as f64
    }

    /// One decision is far shorter than a tick, so all of them are made again, without their tasks.
    fn time_deciding(&self, run: &Run, device: &mut impl Device) -> f64 {
        let mut mapper = self.mapper.clone();
        let start = device.now();
        for (step, record) in self.steps.iter().zip(&run.records) {
            for _ in 0..step.tasks {
                black_box(mapper.decide(black_box(step.shape)));
            }
            if let Some(seconds) = record.observed {
                mapper.observe(step.shape, seconds);
            }
        }
        device.now() - start
    }

    fn result(&self) -> (Experiment, Vec<Vec<f64>>) {
        let count = self.strategies.len();
        let by_strategy: Vec<Vec<&Run>> = (0..count)
            .map(|first| self.played.iter().skip(first).step_by(count).collect())
            .collect();
        let experiment = Experiment {
            platform: self.mapper.platform().clone(),
            tasks: self.mapper.tasks().to_vec(),
            steps: self.steps.clone(),
            runs: by_strategy.iter().map(|rounds| typical(rounds)).collect(),
        };
        let times = |rounds: &Vec<&Run>| rounds.iter().map(|run| run.seconds()).collect();
        (experiment, by_strategy.iter().map(times).collect())
    }
}

/// The decisions of the round with the median time, and for each step the median of all rounds.
fn typical(rounds: &[&Run]) -> Run {
    let mut sorted = rounds.to_vec();
    sorted.sort_by(|one, other| one.seconds().total_cmp(&other.seconds()));
    let middle = sorted[sorted.len() / 2];
    let median_of = |value: &dyn Fn(&Run) -> f64| {
        median(&rounds.iter().map(|run| value(run)).collect::<Vec<_>>()).unwrap_or_default()
    };
    let record = |(step, record): (usize, &Record)| Record {
        seconds: median_of(&|run| run.records[step].seconds),
        ..*record
    };
    let records = middle.records.iter().enumerate().map(record).collect();
    Run { records, deciding: median_of(&|run| run.deciding), ..*middle }
}

/// Only the built-in operators can really run, whatever the scenario describes.
fn real_kind(scenario: &Scenario) -> StreamKind {
    let StreamKind::Crossover { operator } = scenario.stream else { return scenario.stream };
    let named = operators().iter().position(|it| it.name == scenario.task_names[operator]);
    StreamKind::Crossover { operator: named.unwrap_or(SAXPY) }
}
