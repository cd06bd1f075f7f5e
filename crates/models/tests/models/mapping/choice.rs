use models::mapping::choice::{Choice, Weights};
use models::mapping::cost::{estimate, split_by_rate};
use models::mapping::{Placement, Platform, Shape, StrideMeter, Task, Unit};
use proptest::prelude::*;

use super::{assert_near, scenario};

const WIDE: Task =
    Task { operations: 8e6, bytes: 3e6, stride: 1.0, jumping: 1.0, parallelism: 1e6, syncs: 1.0 };

fn unit(compute: f64, bandwidth: f64, dispatch: f64) -> Unit {
    let (chain, strided) = (compute / 100.0, bandwidth / 10.0);
    Unit { compute, chain, bandwidth, strided, dispatch, power: 10.0, ..Unit::default() }
}

fn any_platform(count: std::ops::Range<usize>) -> impl Strategy<Value = Platform> {
    let any_unit = (1e9..1e11, 1e9..1e11, 0.0..1e-4, 1.0..50.0, 0.0..0.5).prop_map(
        |(compute, bandwidth, dispatch, power, contention)| Unit {
            power,
            contention,
            ..unit(compute, bandwidth, dispatch)
        },
    );
    proptest::collection::vec(any_unit, count).prop_map(|units| Platform { units })
}

#[test]
fn time_is_the_longer_of_compute_and_transfer_with_fill_and_dispatch() {
    let platform = Platform { units: vec![Unit { fill: 5e-6, ..unit(100e9, 20e9, 30e-6) }] };
    let time = |task: Task| estimate(&platform, &task, &Placement::whole(0)).latency() * 1e6;
    assert_near(time(WIDE), 150.0 + 35.0);
    assert_near(time(Task { bytes: 1e6, ..WIDE }), 80.0 + 35.0);
    assert_near(time(Task { parallelism: 10.0, ..WIDE }), 800.0 + 35.0);
    assert_near(time(Task { stride: 64.0, ..WIDE }), 1500.0 + 35.0);
    assert_near(time(Task { stride: 64.0, jumping: 0.5, ..WIDE }), 825.0 + 35.0);
    assert_near(time(Task { syncs: 3.0, ..WIDE }), 150.0 + 105.0);
}

#[test]
fn units_that_share_a_memory_lose_bandwidth_only_while_both_run() {
    let contending = Unit { contention: 0.25, ..unit(1e12, 10e9, 0.0) };
    let platform = Platform { units: vec![contending.clone(), contending] };
    let choice = Choice::new(&platform, &WIDE, Weights::LATENCY);
    assert_near(choice.candidates[0].estimate.latency(), 300e-6);
    assert_near(choice.winner().estimate.latency(), 200e-6);
}

#[test]
fn a_queue_of_split_tasks_goes_at_the_pace_of_the_busiest_unit() {
    let platform = Platform { units: vec![unit(100e9, 1e12, 0.0), unit(300e9, 1e12, 8e-6)] };
    let split = Choice::new(&platform, &WIDE, Weights::LATENCY).winner().estimate;
    assert_near(split.latency(), 26e-6);
    assert_near(split.compute, 18e-6);
    assert_near(split.interval(), 26e-6);
}

#[test]
fn a_unit_never_runs_beside_one_that_it_is_part_of() {
    let platform = scenario(&[("described", "")]).platform;
    let teams: Vec<_> = platform.teams().map(|team| platform.name(team)).collect();
    assert_eq!(teams, ["scalar + simd"]);
}

#[test]
fn every_usual_unit_wins_somewhere() {
    let winner = |task, items| {
        let scenario = scenario(&[("task", task), ("items", items)]);
        scenario.platform.name(scenario.choice().winner().placement.units)
    };
    assert_eq!(winner("hash", "65536"), "scalar");
    assert_eq!(winner("saxpy", "1024"), "simd");
    assert_eq!(winner("saxpy", "65536"), "workers");
    assert_eq!(winner("polynomial", "16777216"), "workers + accelerator");
}

#[test]
fn the_largest_raw_sum_is_the_slowest_unit() {
    let choice = scenario(&[("task", "polynomial"), ("items", "1048576")]).choice();
    let raw = choice.largest_raw_sum().estimate.latency();
    assert!(choice.candidates.iter().all(|it| it.estimate.latency() <= raw));
}

#[test]
fn a_shape_belongs_to_the_nearest_power_of_two() {
    let octaves = [724, 725, 1024, 1448, 1449].map(|items| Shape { operator: 0, items }.octave());
    assert_eq!(octaves, [9, 10, 10, 10, 11]);
}

#[test]
fn the_stride_of_a_matrix_product_is_its_row() {
    let mut meter = StrideMeter::default();
    for column in 0..64 {
        for k in 0..64 {
            meter.access(4 * k, 4);
            meter.access(0x10000 + 4 * (64 * k + column), 4);
        }
    }
    assert_eq!(meter.stride_and_share(), (64.0, 0.51));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_other_shares_finish_sooner_than_those_by_rate(platform in any_platform(2..3)) {
        let time = |placement: &Placement| estimate(&platform, &WIDE, placement).latency();
        let tried = (2..=98).map(|it| f64::from(it) / 100.0);
        let searched = tried.map(|it| time(&Placement::split([(0, it), (1, 1.0 - it)])));
        let best = searched.fold(f64::INFINITY, f64::min);
        if let Some(split) = split_by_rate(&platform, &WIDE, platform.teams().next().unwrap()) {
            assert_near(split.shares.iter().sum(), 1.0);
            prop_assert!(time(&split) <= best * (1.0 + 1e-9));
        }
    }

    #[test]
    fn the_filter_drops_just_the_dominated_and_never_the_best(
        platform in any_platform(1..6),
        weights in [0.0..1.0, 0.0..1.0, 0.0..1.0],
    ) {
        let choice = Choice::new(&platform, &WIDE, Weights::new(weights[0], weights[1], weights[2]));
        for candidate in &choice.candidates {
            let is_better = |other: [f64; 3]| {
                let pairs = || other.into_iter().zip(candidate.aims());
                pairs().all(|(it, own)| it <= own) && pairs().any(|(it, own)| it < own)
            };
            let is_dominated = choice.candidates.iter().any(|other| is_better(other.aims()));
            prop_assert_eq!(candidate.dominated_by.is_some(), is_dominated);
            prop_assert!(choice.winner().score <= candidate.score);
        }
    }

    #[test]
    fn the_choice_does_not_depend_on_the_unit_of_energy(platform in any_platform(2..5)) {
        let mut in_milliwatts = platform.clone();
        in_milliwatts.units.iter_mut().for_each(|unit| unit.power *= 1024.0);
        let best = |platform| Choice::new(platform, &WIDE, Weights::new(1.0, 1.0, 1.0)).best;
        prop_assert_eq!(best(&platform), best(&in_milliwatts));
    }
}
