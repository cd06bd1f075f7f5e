//! The computed values that exercises are written in.

use models::graph::CostModel;
use models::simulate::{Outcome, Settings};
use protocol::{Slider, Totals};

use crate::language::QUANTITIES;

/// What the models make of one setup.
#[derive(Clone, Debug)]
pub struct Facts {
    pub totals: Totals,
    pub settings: Settings,
    pub outcome: Outcome,
    /// `GRAIN` included.
    pub sliders: Vec<Slider>,
}

impl Facts {
    pub(crate) fn value(&self, name: &str) -> Option<f64> {
        match QUANTITIES.iter().position(|&quantity| quantity == name) {
            Some(index) => Some(self.quantities()[index]),
            None => Some(self.sliders.iter().find(|slider| slider.name == name)?.value as f64),
        }
    }

    /// In the order of [`QUANTITIES`].
    fn quantities(&self) -> [f64; QUANTITIES.len()] {
        let Facts { totals, settings, outcome, .. } = self;
        [
            totals.work as f64,
            totals.span as f64,
            totals.parallelism(),
            totals.burdened_span as f64,
            totals.strands as f64,
            totals.spawns as f64,
            totals.operations as f64,
            totals.flops as f64,
            totals.bytes as f64,
            f64::from(totals.cost == CostModel::Unit),
            f64::from(settings.spawn_cost),
            f64::from(settings.steal_cost),
            f64::from(settings.workers),
            outcome.makespan as f64,
            totals.work as f64 / outcome.makespan as f64,
            f64::from(outcome.steals),
        ]
    }
}
