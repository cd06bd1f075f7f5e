//! Choosing among placements: drop the dominated ones, and rank the rest by normalised weights.

use super::cost::{self, Estimate};
use super::{Placement, Platform, Task, UnitSet};

/// How much each aim matters. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f64; 3]);

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// Each unit alone, in order, and then the splits.
    pub candidates: Vec<Candidate>,
    /// Indexes them.
    pub best: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub placement: Placement,
    pub estimate: Estimate,
    /// A candidate on the Pareto front that is no worse in any aim, and better in one.
    pub dominated_by: Option<usize>,
    /// Latency, interval and energy, each as a multiple of the best that any candidate has.
    pub normalised: [f64; 3],
    /// Their weighted mean. Lower is better, and 1 is the best in every aim that has weight.
    pub score: f64,
}

impl Weights {
    pub const LATENCY: Weights = Weights([1.0, 0.0, 0.0]);

    /// Only the proportions matter. If nothing has weight, all count alike.
    pub fn new(latency: f64, throughput: f64, energy: f64) -> Weights {
        let total = latency + throughput + energy;
        let share = |weight: f64| if total > 0.0 { weight / total } else { 1.0 / 3.0 };
        Weights([latency, throughput, energy].map(share))
    }

    pub fn shares(self) -> [f64; 3] {
        self.0
    }
}

impl Choice {
    pub fn new(platform: &Platform, task: &Task, weights: Weights) -> Choice {
        Choice::corrected(platform, task, weights, |_| 1.0)
    }

    /// `correction` gives the factor by which the model has been found wrong on those units.
    pub fn corrected(
        platform: &Platform,
        task: &Task,
        weights: Weights,
        correction: impl Fn(UnitSet) -> f64,
    ) -> Choice {
        let candidate = |placement: Placement| Candidate {
            placement,
            estimate: cost::estimate(platform, task, &placement)
                .scaled(correction(placement.units)),
            dominated_by: None,
            normalised: [1.0; 3],
            score: 1.0,
        };
        let mut candidates: Vec<_> =
            cost::placements(platform, task).into_iter().map(candidate).collect();
        let front = drop_dominated(&mut candidates);
        score(&mut candidates, weights);
        let by_score = |&one: &usize, &other: &usize| {
            candidates[one].score.total_cmp(&candidates[other].score)
        };
        let best = front.into_iter().min_by(by_score).expect("a platform has a unit");
        Choice { candidates, best }
    }

    pub fn winner(&self) -> &Candidate {
        &self.candidates[self.best]
    }

    pub fn on(&self, units: UnitSet) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.placement.units == units)
    }

    /// The mistake that normalising avoids: compute and transfer are added, and the largest wins.
    pub fn largest_raw_sum(&self) -> &Candidate {
        let raw = |it: &Candidate| it.estimate.compute + it.estimate.transfer;
        let alone = self.candidates.iter().filter(|it| !it.placement.units.is_split());
        alone.max_by(|one, other| raw(one).total_cmp(&raw(other))).expect("a platform has a unit")
    }
}

impl Candidate {
    /// Each is better when smaller.
    pub fn aims(&self) -> [f64; 3] {
        [self.estimate.latency(), self.estimate.interval(), self.estimate.energy()]
    }
}

/// Returns the Pareto front.
fn drop_dominated(candidates: &mut [Candidate]) -> Vec<usize> {
    let aims: Vec<_> = candidates.iter().map(Candidate::aims).collect();
    let dominates = |one: usize, other: usize| {
        aims[one] != aims[other] && (0..3).all(|aim| aims[one][aim] <= aims[other][aim])
    };
    let all = 0..aims.len();
    let front: Vec<_> =
        all.clone().filter(|&one| !all.clone().any(|other| dominates(other, one))).collect();
    for (index, candidate) in candidates.iter_mut().enumerate() {
        candidate.dominated_by = front.iter().copied().find(|&other| dominates(other, index));
    }
    front
}

fn score(candidates: &mut [Candidate], Weights(weights): Weights) {
    let least = [0, 1, 2]
        .map(|aim| candidates.iter().map(|it| it.aims()[aim]).fold(f64::INFINITY, f64::min));
    for candidate in candidates {
        let aims = candidate.aims();
        candidate.normalised = [0, 1, 2].map(|aim| aims[aim] / least[aim]);
        candidate.score = (0..3).map(|aim| weights[aim] * candidate.normalised[aim]).sum();
    }
}
