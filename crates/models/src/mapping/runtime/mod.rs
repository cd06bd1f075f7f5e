//! The run-time layer, which places each task as it comes. The same code serves simulated and
//! real runs, so its quick paths are really quick.

mod decision;
mod experience;
mod restraint;

use std::collections::BTreeMap;

use super::choice::{Choice, Weights};
use super::{DESCRIBED_ITEMS, Placement, Platform, Shape, Task, UnitSet, cost};
pub use decision::{Decision, Effort, Reason};
use experience::Experience;
use restraint::Restraint;
pub use restraint::{COOL_DOWN_DECISIONS, MOST_SWITCHES_IN_WINDOW, WINDOW_DECISIONS};

/// A cached answer is dropped once the time that it expects is this far from experience.
const STALE: f64 = 0.05;

/// Each of the six can be turned off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mechanisms {
    /// A known shape takes the answer that it had before.
    pub caches: bool,
    /// The gain, as a share, that a switch must exceed.
    pub hysteresis: Option<f64>,
    /// A switch waits until staying has cost more than moving would.
    pub counts_switching: bool,
    /// An operator's threshold rises with the variance of its recent runs.
    pub adapts_threshold: bool,
    /// An operator that keeps switching has to stay put for a while.
    pub cools_down: bool,
    /// A task of fewer operations reuses the last answer for such tasks.
    pub floor: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Mapper {
    platform: Platform,
    tasks: Vec<Task>,
    weights: Weights,
    mechanisms: Mechanisms,
    operators: Vec<Operator>,
    experience: Experience,
    cache: BTreeMap<Shape, Choice>,
    switches: u32,
    switching: f64,
}

#[derive(Clone, Debug, Default)]
struct Operator {
    /// Shapes of fewer items are below the floor.
    least_items: u32,
    latest: Decision,
    /// Kept apart from the latest, which may have sent a large task to a distant unit.
    for_small_tasks: Option<Placement>,
    restraint: Restraint,
}

impl Mapper {
    pub fn new(
        platform: Platform,
        tasks: Vec<Task>,
        weights: Weights,
        mechanisms: Mechanisms,
    ) -> Mapper {
        let operator = |task: &Task| {
            let scale = mechanisms.floor.unwrap_or(0.0) / task.operations;
            let least_items = (scale * f64::from(DESCRIBED_ITEMS)).ceil() as u32;
            Operator { least_items, ..Operator::default() }
        };
        Mapper {
            operators: tasks.iter().map(operator).collect(),
            platform,
            tasks,
            weights,
            mechanisms,
            experience: Experience::default(),
            cache: BTreeMap::new(),
            switches: 0,
            switching: 0.0,
        }
    }

    #[inline]
    pub fn decide(&mut self, shape: Shape) -> &Decision {
        let operator = &self.operators[shape.operator];
        if shape.items >= operator.least_items || !matches!(operator.latest.reason, Reason::Small) {
            self.think(shape);
        }
        &self.operators[shape.operator].latest
    }

    /// Says how long the shape took where it was last sent.
    pub fn observe(&mut self, shape: Shape, seconds: f64) {
        let operator = &mut self.operators[shape.operator];
        if shape.items < operator.least_items {
            return;
        }
        let placement = operator.latest.placement;
        let modelled =
            cost::estimate(&self.platform, &shape.task(&self.tasks), &placement).latency();
        let surprise = self.experience.learn(shape, placement.units, seconds / modelled);
        operator.restraint.note_run(surprise);

        let expected = modelled * self.experience.correction(shape, placement.units);
        let cached = self.cache.get(&shape).and_then(|choice| choice.on(placement.units));
        if cached.is_some_and(|it| (it.estimate.latency() / expected - 1.0).abs() > STALE) {
            self.cache.remove(&shape);
        }
    }

    /// Takes in a time that was measured beforehand.
    pub fn calibrate(&mut self, shape: Shape, placement: &Placement, seconds: f64) {
        let modelled =
            cost::estimate(&self.platform, &shape.task(&self.tasks), placement).latency();
        self.experience.start_from(shape, placement.units, seconds / modelled);
    }

    /// The cost model's ranking, corrected by what has been seen so far.
    pub fn rank(&self, shape: Shape) -> Choice {
        let correction = |units: UnitSet| self.experience.correction(shape, units);
        Choice::corrected(&self.platform, &shape.task(&self.tasks), self.weights, correction)
    }

    pub fn platform(&self) -> &Platform {
        &self.platform
    }

    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub fn switches(&self) -> u32 {
        self.switches
    }

    /// What the switches so far cost, by the units' descriptions.
    pub fn switching(&self) -> f64 {
        self.switching
    }

    fn think(&mut self, shape: Shape) {
        let decision = if shape.items < self.operators[shape.operator].least_items {
            self.place_small(shape)
        } else {
            self.place(shape)
        };
        let latest = &mut self.operators[shape.operator].latest;
        let (from, to) = (latest.placement.units, decision.placement.units);
        if from != to && !from.is_empty() {
            self.switches += 1;
            self.switching += self.platform.switch_cost(from, to);
        }
        *latest = decision;
    }

    fn place_small(&mut self, shape: Shape) -> Decision {
        if let Some(placement) = self.operators[shape.operator].for_small_tasks {
            return Decision { placement, reason: Reason::Small, effort: Effort::None };
        }
        // The answer will serve smaller tasks too, which may be too narrow to split.
        let choice = self.rank(shape);
        let alone = choice.candidates.iter().filter(|it| !it.placement.units.is_split());
        let best = alone.min_by(|one, other| one.score.total_cmp(&other.score));
        let placement = best.expect("a platform has a unit").placement;
        self.operators[shape.operator].for_small_tasks = Some(placement);
        Decision { placement, reason: Reason::FirstSmall, effort: Effort::Ranking }
    }

    fn place(&mut self, shape: Shape) -> Decision {
        let fresh;
        let (choice, effort) = match self.cache.get(&shape) {
            Some(cached) => (cached, Effort::Lookup),
            None if self.mechanisms.caches => {
                let choice = self.rank(shape);
                (&*self.cache.entry(shape).or_insert(choice), Effort::Ranking)
            }
            None => {
                fresh = self.rank(shape);
                (&fresh, Effort::Ranking)
            }
        };
        let Operator { latest, restraint, .. } = &mut self.operators[shape.operator];
        restraint.note_size(shape.items);
        let (placement, reason) =
            restraint.judge(choice, latest.placement.units, &self.mechanisms, &self.platform);
        Decision { placement, reason, effort }
    }
}
