//! The experiment on a real device: measure its units, and then play the stream on them.
//!
//! The device brings the kernels and the clock. All else is here, where tests can reach it.

mod calibrate;
mod rounds;

use serde::{Deserialize, Serialize};

use super::experiment::{Device, Experiment};
use super::runtime::Mapper;
use super::text::{NamedTask, read_tasks};
use super::topic::OPERATORS;
use super::{Platform, Scenario};
use calibrate::Ladder;
use rounds::Rounds;

/// A real device's units, by index. One that cannot share memory has only the first two.
pub const SCALAR: usize = 0;
pub const SIMD: usize = 1;
pub const WORKERS: usize = 2;

/// The operators that it has kernels for, by index.
pub const SAXPY: usize = 0;
pub const POLYNOMIAL: usize = 1;
pub const COLUMN: usize = 2;
pub const HASH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Equipment {
    /// How many threads make up the unit `workers`. With only one there is no such unit.
    pub workers: u32,
    /// The clock's tick.
    pub tick: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialReport {
    pub equipment: Equipment,
    /// All is measured but power, and what the workers lose to contention.
    pub platform: Platform,
    /// `None` if no round was asked for. A step's time is its median over the rounds.
    pub experiment: Option<Experiment>,
    /// For each of the experiment's runs, the whole time of every round.
    pub round_times: Vec<Vec<f64>>,
}

/// Goes forward a stage at a time, so that its caller can listen for Stop.
pub struct Trial {
    scenario: Scenario,
    equipment: Equipment,
    round_count: usize,
    ladder: Ladder,
    rounds: Option<Rounds>,
}

pub fn operators() -> Vec<NamedTask> {
    read_tasks(OPERATORS).expect("the operators' descriptions are valid")
}

impl Trial {
    /// The scenario gives the stream, the policy and each unit's power.
    pub fn new(scenario: Scenario, equipment: Equipment, round_count: usize) -> Trial {
        Trial { scenario, equipment, round_count, ladder: Ladder::new(equipment), rounds: None }
    }

    /// Gives the report after the last stage.
    pub fn advance(&mut self, device: &mut impl Device) -> Option<TrialReport> {
        let Some(rounds) = &mut self.rounds else {
            let platform = self.ladder.advance(device, &self.scenario.platform)?;
            if self.round_count == 0 {
                let equipment = self.equipment;
                return Some(TrialReport {
                    equipment,
                    platform,
                    experiment: None,
                    round_times: vec![],
                });
            }
            let Scenario { weights, mechanisms, .. } = self.scenario;
            let mut mapper = Mapper::new(platform, self.ladder.tasks.clone(), weights, mechanisms);
            self.ladder.teach(&mut mapper, device);
            self.rounds =
                Some(Rounds::new(mapper, &self.scenario, self.equipment, self.round_count));
            return None;
        };
        let (experiment, round_times) = rounds.advance(device)?;
        let (equipment, platform) = (self.equipment, experiment.platform.clone());
        Some(TrialReport { equipment, platform, experiment: Some(experiment), round_times })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        // Measuring takes about as long as one round.
        let played = self.rounds.as_ref().map_or(0.0, Rounds::played);
        (self.ladder.progress() + played) / (self.round_count + 1) as f64
    }
}

impl Equipment {
    pub fn has_workers(self) -> bool {
        self.workers > 1
    }
}
