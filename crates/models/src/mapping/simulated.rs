//! A device that exists only as its description.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::experiment::Device;
use super::runtime::Effort;
use super::{Placement, Platform, Shape, Task, UnitSet, cost};

/// Finding a cached answer costs this share of working one out.
pub const LOOKUP_SHARE: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct SimulatedDevice {
    /// As it really is, which may not be as the mapper was told.
    platform: Platform,
    tasks: Vec<Task>,
    /// The standard deviation of the logarithm of a run's time.
    noise: f64,
    ranking_time: f64,
    random: Pcg32,
    /// Where each operator last ran.
    places: Vec<UnitSet>,
    clock: f64,
    deciding: f64,
}

impl SimulatedDevice {
    pub fn new(
        platform: Platform,
        tasks: Vec<Task>,
        noise: f64,
        ranking_time: f64,
        seed: u64,
    ) -> SimulatedDevice {
        let places = vec![UnitSet::default(); tasks.len()];
        // The stream is drawn from the seed itself.
        let random = Pcg32::seed_from_u64(!seed);
        let (clock, deciding) = (0.0, 0.0);
        SimulatedDevice { platform, tasks, noise, ranking_time, random, places, clock, deciding }
    }

    /// All that has been charged for decisions.
    pub fn deciding(&self) -> f64 {
        self.deciding
    }

    /// Three even draws from -1 to 1 add up to a bell curve with a variance of 1.
    fn luck(&mut self) -> f64 {
        let mut even = || f64::from(self.random.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0;
        (self.noise * (even() + even() + even())).exp()
    }
}

impl Device for SimulatedDevice {
    fn now(&mut self) -> f64 {
        self.clock
    }

    fn run(&mut self, shape: Shape, placement: &Placement) {
        let from = std::mem::replace(&mut self.places[shape.operator], placement.units);
        let latency = cost::estimate(&self.platform, &shape.task(&self.tasks), placement).latency();
        self.clock += self.platform.switch_cost(from, placement.units) + latency * self.luck();
    }

    fn charge(&mut self, effort: Effort) {
        let seconds = match effort {
            Effort::None => 0.0,
            Effort::Lookup => LOOKUP_SHARE * self.ranking_time,
            Effort::Ranking => self.ranking_time,
        };
        self.clock += seconds;
        self.deciding += seconds;
    }
}
