//! Outliers, ratios, and times predicted from a device's costs.

use models::costs::{Anchor, DeviceCosts};
use models::statistics::{Spread, ratio};

const DEVICE: DeviceCosts = DeviceCosts {
    operation_nanoseconds: 0.5,
    spawn_nanoseconds: 2.0,
    steal_nanoseconds: Some(400.0),
};

fn outliers(samples: &[f64]) -> Vec<f64> {
    let spread = Spread::of(samples).unwrap();
    samples.iter().copied().filter(|&sample| spread.is_outlier(sample)).collect()
}

#[test]
fn an_outlier_is_far_from_the_rest_and_from_the_median() {
    assert_eq!(outliers(&[20.0, 21.0, 55.0, 20.5, 19.5]), [55.0]);
    assert_eq!(outliers(&[20.0, 21.0, 9.0, 20.5, 19.5]), [9.0]);
    assert!(outliers(&[20.0, 20.0, 20.0, 20.0, 21.0]).is_empty());
    assert!(outliers(&[10.0, 20.0, 30.0, 40.0, 50.0]).is_empty());
}

#[test]
fn one_outlier_does_not_make_samples_noisy() {
    let is_noisy = |samples: &[f64]| Spread::of(samples).unwrap().is_noisy();
    assert!(!is_noisy(&[20.0, 21.0, 55.0, 20.5, 19.5]));
    assert!(is_noisy(&[20.0, 31.0, 55.0, 25.0, 19.5]));
}

#[test]
fn a_ratio_is_clear_only_if_the_ranges_are_apart() {
    let spread = |samples: &[f64]| Spread::of(samples).unwrap();
    let clear = ratio(spread(&[18.0, 20.0, 24.0]), spread(&[8.0, 10.0, 12.0]));
    assert_eq!([clear.least, clear.median, clear.most], [1.5, 2.0, 3.0]);
    assert!(clear.is_clear());
    assert!(!ratio(spread(&[9.0, 10.0, 11.0]), spread(&[8.0, 9.0, 10.0])).is_clear());
}

#[test]
fn costs_are_counted_in_the_programs_own_operations() {
    let anchor = Anchor { device: DEVICE, serial_milliseconds: 25.0 };
    assert_eq!([anchor.spawn_cost(100_000_000), anchor.steal_cost(100_000_000)], [8, 1600]);
    let too_quick = Anchor { serial_milliseconds: 0.0, ..anchor };
    assert_eq!(too_quick.spawn_cost(100), 4);
}

#[test]
fn without_a_graph_the_time_is_grahams_bound_with_the_spawns() {
    let anchor = Anchor { device: DEVICE, serial_milliseconds: 60.0 };
    let time = |workers| anchor.greedy_milliseconds(1000, 100, 20_000_000, workers);
    assert!((time(1) - 100.0).abs() < 1e-9);
    assert!((time(4) - (90.0 / 4.0 + 10.0)).abs() < 1e-9);
}
