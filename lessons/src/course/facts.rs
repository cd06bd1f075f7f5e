//! What the models know of a setup.

use std::sync::Arc;

use models::game::{Game, MOST_STRANDS, Move, Rules, best_moves};
use models::graph::Graph;
use models::laws;
use models::player::unlimited_profile;
use models::simulate::simulate;
use models::trace::{EventKind, Trace};
use protocol::cache::{CacheReport, CacheSetup};
use protocol::inspection::{RaceReport, Scalability, ScalabilityRequest};
use protocol::{Program, Report, Setup, Slider};

use crate::Facts;
use crate::language::unknown_name;

/// Compiles, runs and simulates, which this crate cannot do itself.
pub trait Bench {
    /// Fails with a sentence if the program does not compile, has a fault, or runs too long.
    fn examine(&mut self, setup: &Setup, most_operations: u64) -> Result<Examination, String>;

    /// Looks for races and memory faults. A fault is part of the report, and no failure.
    fn check(&mut self, program: &Program, most_operations: u64) -> Result<RaceReport, String>;

    fn simulate_caches(
        &mut self,
        setup: &CacheSetup,
        most_operations: u64,
    ) -> Result<CacheReport, String>;

    fn profile(&mut self, request: &ScalabilityRequest) -> Result<Scalability, String>;

    /// The bytes of the region if each that it touches moves once each way.
    fn ideal_bytes(&mut self, program: &Program) -> Result<u64, String>;
}

pub struct Examination {
    pub facts: Facts,
    /// Under the setup's cost model.
    pub graph: Arc<Graph>,
    /// Empty for a task graph.
    pub report: Report,
    /// How many region marks the run passed while nothing ran in parallel.
    pub marks: u64,
    pub operations_outside_region: u64,
}

impl Examination {
    /// The rules are those under which `best_time` is found.
    pub(super) fn fact(&self, name: &str, rules: Rules) -> Result<f64, String> {
        let Facts { totals, settings, outcome, .. } = &self.facts;
        Ok(match name {
            "efficiency" => {
                let speedup = totals.work as f64 / outcome.makespan as f64;
                laws::efficiency(speedup, settings.workers.into())
            }
            "burdened_parallelism" => totals.burdened_parallelism(),
            "failed_steals" => outcome.failed_steals as f64,
            "longest_deque" => outcome.longest_deque.into(),
            "busiest" => self.busiest()? as f64,
            "complete_steps" => self.complete_steps()? as f64,
            "best_time" => {
                let moves = self.best_moves(rules)?;
                Game::replay(&self.graph, settings.workers, rules, &moves)?.time() as f64
            }
            "width" => {
                let levels = unlimited_profile(&self.graph).levels;
                levels.iter().map(|&(_, running)| running).fold(0.0, f64::max)
            }
            _ => self.facts.value(name).ok_or_else(|| unknown_name(name))?,
        })
    }

    pub(super) fn best_moves(&self, rules: Rules) -> Result<Vec<Move>, String> {
        best_moves(&self.graph, self.facts.settings.workers, rules).ok_or_else(|| {
            format!(
                "the best schedule of these {} strands is too hard to find; keep to {MOST_STRANDS}, \
                 or fewer if they are very unlike",
                self.graph.strand_count(),
            )
        })
    }

    pub(super) fn trace(&self) -> Result<Trace, String> {
        let simulated = simulate(&self.graph, &self.facts.settings);
        simulated.map(|(_, trace)| trace).map_err(|error| error.to_string())
    }

    pub(super) fn output(&self) -> &str {
        self.report.execution.as_ref().map_or("", |execution| &execution.output)
    }

    pub(super) fn slider(&self, name: &str) -> Option<&Slider> {
        self.facts.sliders.iter().find(|slider| slider.name == name)
    }

    /// For how long every worker is running a strand.
    fn complete_steps(&self) -> Result<u64, String> {
        let (mut running, mut since, mut complete) = (0, 0, 0);
        for event in self.trace()?.events {
            if running == self.facts.settings.workers {
                complete += event.time - since;
            }
            since = event.time;
            match event.kind {
                EventKind::Start(_) => running += 1,
                EventKind::Finish(_) => running -= 1,
                _ => {}
            }
        }
        Ok(complete)
    }

    fn busiest(&self) -> Result<u64, String> {
        let mut work = vec![0; self.facts.settings.workers as usize];
        for event in self.trace()?.events {
            if let EventKind::Start(strand) = event.kind {
                work[event.worker as usize] += self.graph.cost(strand);
            }
        }
        Ok(work.into_iter().max().unwrap_or(0))
    }
}
