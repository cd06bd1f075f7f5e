//! Seeded schedulers. `docs/models.md` states each policy and what it pays.

mod policy;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::trace::Trace;
use crate::{MAX_WORKERS, StrandId};
pub use policy::Policy;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub policy: Policy,
    pub workers: u32,
    pub seed: u64,
    /// Added to each strand that ends in a spawn, under the policies with deques or a queue.
    pub spawn_cost: u32,
    /// The time of one attempt to steal, or of one turn at the shared queue or counter.
    pub steal_cost: u32,
    /// For [`Policy::List`]: these strands come first, and the rest in order of first mention.
    pub priority: Vec<StrandId>,
}

/// A run's totals, in cost units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub makespan: u64,
    pub steals: u32,
    pub failed_steals: u64,
    /// The most entries that one deque, or the shared queue, ever held.
    pub longest_deque: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SettingsError {
    Workers(u32),
    Unsuitable { policy: Policy, reason: String },
    UnknownStrand(StrandId),
}

/// Runs the graph and records every event.
pub fn simulate(_graph: &Graph, _settings: &Settings) -> Result<(Outcome, Trace), SettingsError> {
    todo!()
}

/// The same run without its trace, for sweeps.
pub fn outcome(_graph: &Graph, _settings: &Settings) -> Result<Outcome, SettingsError> {
    todo!()
}

impl Settings {
    /// With free spawns and steals.
    pub fn new(policy: Policy, workers: u32) -> Settings {
        Settings { policy, workers, seed: 1, spawn_cost: 0, steal_cost: 0, priority: Vec::new() }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingsError::Workers(workers) => {
                write!(out, "the simulator takes 1 to {MAX_WORKERS} workers, not {workers}")
            }
            SettingsError::Unsuitable { policy, reason } => {
                write!(out, "the policy \"{}\" does not apply: {reason}", policy.key())
            }
            SettingsError::UnknownStrand(strand) => {
                write!(out, "the priority list mentions task {strand}, which does not exist")
            }
        }
    }
}

impl std::error::Error for SettingsError {}
