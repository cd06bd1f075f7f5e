//! The fits against the laws that made their data, and against a search over a grid.

use models::fit::{Fit, Law, Limit};
use proptest::prelude::*;

use crate::generators::seeded;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_law_is_recovered_with_or_without_a_one_worker_run(
        serial_fraction in 0.0..0.9f64,
        overhead_per_worker in 0.0..0.02f64,
        fewest in 1u32..5,
    ) {
        let law = Law { alone: 37.0, serial_fraction, overhead_per_worker };
        let runs = [1, 2, 3, 8].map(|it| (it * fewest, law.time(f64::from(it * fewest))));
        let found = Fit::of(&runs).unwrap().with_overhead.unwrap();
        prop_assert!((found.serial_fraction - serial_fraction).abs() < 1e-6, "{found:?}");
        prop_assert!((found.overhead_per_worker - overhead_per_worker).abs() < 1e-6, "{found:?}");
    }

    #[test]
    fn no_law_on_a_grid_fits_better(times in proptest::array::uniform4(0.05..2.0f64)) {
        let runs: Vec<(u32, f64)> = [(1, 1.0)].into_iter().chain([2, 3, 5, 9].into_iter().zip(times)).collect();
        let Fit { rows, plain, with_overhead, .. } = Fit::of(&runs).unwrap();
        for serial_fraction in (0..=40).map(|step| f64::from(step) / 40.0) {
            for overhead_per_worker in (0..=20).map(|step| f64::from(step) / 100.0) {
                let rival = Law { alone: 1.0, serial_fraction, overhead_per_worker };
                let ours = if overhead_per_worker == 0.0 { plain } else { with_overhead.unwrap() };
                prop_assert!(ours.error(&rows) <= rival.error(&rows) + 1e-8, "{ours:?} {rival:?}");
            }
        }
    }
}

#[test]
fn repeats_are_reduced_to_their_median() {
    let fit = Fit::of(&[(2, 5.0), (1, 10.0), (2, 500.0), (2, 4.0)]).unwrap();
    assert_eq!((fit.rows[1].repeats, fit.rows[1].time.median, fit.rows[1].speedup), (3, 5.0, 2.0));
    assert_eq!(Fit::of(&[(2, 5.0), (2, 4.0)]), None);
}

#[test]
fn the_fewest_workers_stand_in_for_one() {
    let fit = Fit::of(&[(4, 10.0), (8, 8.0)]).unwrap();
    assert_eq!((fit.baseline, fit.rows[0].karp_flatt, fit.rows[1].speedup), (40.0, None, 5.0));
}

#[test]
fn each_kind_of_curve_gets_its_diagnosis() {
    let limit = |speedups: &[f64]| {
        let runs = [1, 2, 4, 8, 16].into_iter().zip(speedups.iter().map(|it| 1.0 / it));
        Fit::of(&runs.collect::<Vec<_>>()).unwrap().limit
    };
    assert_eq!(limit(&[1.0, 1.82, 3.08, 4.71]), Limit::SerialCode);
    assert_eq!(limit(&[1.0, 1.87, 3.23, 4.71]), Limit::Overhead);
    assert_eq!(limit(&[1.0, 1.9, 3.0, 2.5]), Limit::Slowdown);
    assert_eq!(limit(&[1.0, 2.0, 3.9, 7.7]), Limit::NoneYet);
    assert_eq!(limit(&[1.0, 2.0, 4.5, 10.0]), Limit::Superlinear);
    assert_eq!(limit(&[1.0, 0.9, 0.7]), Limit::NoGain);
    assert_eq!(limit(&[1.0, 1.5]), Limit::TooFewRows);
    assert_eq!(limit(&[1.0, 2.0, 1.2, 6.0, 6.1]), Limit::Unexplained);
}
