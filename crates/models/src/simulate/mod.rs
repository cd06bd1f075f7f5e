//! Seeded schedulers. `docs/models.md` states each policy and what it pays.

mod list;
mod loops;
mod policy;
mod run;
mod shared_queue;
mod stealing;
mod thieves;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::trace::{Event, Trace};
use crate::{MAX_WORKERS, Provenance, StrandId};
pub use policy::Policy;
use run::Run;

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
pub fn simulate(graph: &Graph, settings: &Settings) -> Result<(Outcome, Trace), SettingsError> {
    let (outcome, events) = schedule(graph, settings, true)?;
    let Settings { policy, workers, .. } = *settings;
    Ok((outcome, Trace { provenance: Provenance::Simulated, policy, workers, events }))
}

/// The same run without its trace, for sweeps.
pub fn outcome(graph: &Graph, settings: &Settings) -> Result<Outcome, SettingsError> {
    Ok(schedule(graph, settings, false)?.0)
}

/// Work stealing on two workers, in which whoever comes to `first` waits until `second` is done.
/// `None` unless the two can run in that order.
pub fn other_order(graph: &Graph, first: StrandId, second: StrandId) -> Option<Trace> {
    let settings = Settings::new(Policy::StealContinuations, 2);
    let mut run = Run::new(graph, &settings, true);
    let is_complete = stealing::schedule_with_delay(&mut run, first, second);
    let (_, events) = run.into_results();
    let Settings { policy, workers, .. } = settings;
    is_complete.then_some(Trace { provenance: Provenance::Simulated, policy, workers, events })
}

fn schedule(
    graph: &Graph,
    settings: &Settings,
    traced: bool,
) -> Result<(Outcome, Vec<Event>), SettingsError> {
    settings.check(graph)?;
    let mut run = Run::new(graph, settings, traced);
    match settings.policy {
        Policy::StealContinuations
        | Policy::StealContinuationsOwnerWaits
        | Policy::StealChildren => stealing::schedule(&mut run),
        Policy::SharedQueue => shared_queue::schedule(&mut run),
        Policy::List => list::schedule(&mut run),
        Policy::StaticLoops | Policy::CyclicLoops | Policy::ChunkedLoops => {
            loops::schedule(&mut run)
        }
    }
    Ok(run.into_results())
}

impl Settings {
    /// With free spawns and steals.
    pub fn new(policy: Policy, workers: u32) -> Settings {
        Settings { policy, workers, seed: 1, spawn_cost: 0, steal_cost: 0, priority: Vec::new() }
    }

    fn check(&self, graph: &Graph) -> Result<(), SettingsError> {
        if !(1..=MAX_WORKERS).contains(&self.workers) {
            return Err(SettingsError::Workers(self.workers));
        }
        if let Some(reason) = self.policy.obstacle(graph) {
            let reason = reason.to_owned();
            return Err(SettingsError::Unsuitable { policy: self.policy, reason });
        }
        match self.priority.iter().find(|strand| !graph.strands().contains(strand)) {
            Some(&strand) => Err(SettingsError::UnknownStrand(strand)),
            None => Ok(()),
        }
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
