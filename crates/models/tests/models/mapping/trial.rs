//! A trial must find out about a device whose true description the test knows.

use models::mapping::experiment::{Device, Strategy, total_time};
use models::mapping::runtime::Effort;
use models::mapping::simulated::SimulatedDevice;
use models::mapping::trial::{Equipment, Trial, TrialReport};
use models::mapping::{Placement, Shape};

use super::scenario;

const TICK: f64 = 5e-6;
/// Each operator is limited by the one thing that it is meant to measure.
const TRUTH: &str = "
    unit scalar \n compute 9 Gop/s \n chain 5 Gop/s \n bandwidth 5 GB/s \n strided 1 GB/s
    power 5 W \n inside workers
    unit simd \n compute 36 Gop/s \n chain 2 Gop/s \n bandwidth 15 GB/s \n strided 0.7 GB/s
    power 7 W \n inside workers
    unit workers \n compute 120 Gop/s \n chain 5 Gop/s \n bandwidth 40 GB/s \n strided 3 GB/s
    power 25 W \n dispatch 20 us";

/// Its clock ticks as a browser's does.
struct Coarse(SimulatedDevice);

impl Device for Coarse {
    fn now(&mut self) -> f64 {
        (self.0.now() / TICK).floor() * TICK
    }

    fn run(&mut self, shape: Shape, placement: &Placement) {
        self.0.run(shape, placement);
    }

    fn charge(&mut self, effort: Effort) {
        self.0.charge(effort);
    }
}

fn trial(workers: u32, rounds: usize) -> TrialReport {
    let scenario =
        scenario(&[("device", TRUTH), ("length", "80"), ("noise", "2"), ("ranking_time", "0.2")]);
    let mut device = Coarse(scenario.device());
    let mut trial = Trial::new(scenario, Equipment { workers, tick: TICK }, rounds);
    std::iter::repeat_with(|| trial.advance(&mut device)).flatten().next().unwrap()
}

#[test]
fn a_trial_recovers_the_units_and_adaptive_mapping_wins_on_them() {
    let report = trial(4, 1);
    assert_eq!(report.platform.units.len(), 3);
    for (found, truth) in
        report.platform.units.iter().zip(scenario(&[("device", TRUTH)]).platform.units)
    {
        let pairs = [
            (found.compute, truth.compute),
            (found.chain, truth.chain),
            (found.bandwidth, truth.bandwidth),
            (found.strided, truth.strided),
            (found.dispatch, truth.dispatch),
        ];
        let is_near = |(found, truth): (f64, f64)| (found - truth).abs() <= 0.1 * truth;
        assert!(pairs.into_iter().all(is_near), "{found:?}");
    }
    let experiment = report.experiment.unwrap();
    let seconds = experiment.adaptive().seconds();
    assert!(seconds < experiment.best_fixed().seconds());
    assert!(seconds < 1.1 * total_time(&experiment.hindsight()));
}

#[test]
fn one_core_has_two_units_and_no_split() {
    let report = trial(1, 0);
    assert_eq!(report.experiment, None);
    let strategies = Strategy::all(&report.platform, 0.5);
    assert_eq!(strategies, [Strategy::Only(0), Strategy::Only(1), Strategy::Adaptive]);
}
