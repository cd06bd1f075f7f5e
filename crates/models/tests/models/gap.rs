//! The split of a gap, against simulated runs whose limiter is known by construction.

use models::gap::{Cause, Evidence, Gap};
use models::graph::{Graph, ProgramBuilder};
use models::laws;
use models::simulate::{Policy, Settings, outcome};
use proptest::prelude::*;

use crate::examples::{cilk_for, line};
use crate::generators::{graph, seeded};

/// What timing would find if the device were the simulator.
fn evidence(graph: &Graph, settings: &Settings) -> Evidence {
    let time =
        |workers| outcome(graph, &Settings { workers, ..settings.clone() }).unwrap().makespan;
    let (one_worker, all) = (time(1), time(settings.workers));
    Evidence {
        workers: settings.workers,
        serial: graph.work() as f64,
        one_worker: one_worker as f64,
        time: all as f64,
        parallelism: laws::parallelism(graph.work() as f64, graph.span() as f64),
        not_working: (all * u64::from(settings.workers)) as f64 - one_worker as f64,
        steals: 0.0,
        memory_floor: None,
    }
}

/// Some serial work, and then a loop of 1,024 items.
fn program(serial: u64, grain: u64, cost: fn(u64) -> u64) -> Graph {
    let mut builder = ProgramBuilder::new("main", line(1));
    builder.work(serial, line(2));
    cilk_for(&mut builder, 1024, grain, &|builder, item| builder.work(cost(item), line(3)));
    builder.finish().unwrap()
}

fn limiter(graph: &Graph, policy: Policy) -> Option<Cause> {
    let settings = Settings { spawn_cost: 20, ..Settings::new(policy, 4) };
    Gap::of(&evidence(graph, &settings)).limiter()
}

#[test]
fn each_fault_is_found() {
    let (stealing, blocks) = (Policy::StealContinuations, Policy::StaticLoops);
    let skewed = program(0, 4, |item| if item < 256 { 5120 } else { 160 });
    assert_eq!(limiter(&program(50_000, 8, |_| 100), stealing), Some(Cause::Span));
    assert_eq!(limiter(&skewed, blocks), Some(Cause::Imbalance));
    assert_eq!(limiter(&skewed, stealing), None);
    assert_eq!(limiter(&program(0, 1, |_| 5), stealing), Some(Cause::Overhead));
}

#[test]
fn slower_work_is_bandwidth_only_as_far_as_the_memory_floor() {
    let evidence = Evidence {
        workers: 4,
        serial: 100.0,
        one_worker: 100.0,
        time: 70.0,
        parallelism: 1000.0,
        not_working: 0.0,
        steals: 0.0,
        memory_floor: Some(60.0),
    };
    let gap = Gap::of(&evidence);
    assert_eq!([gap.bandwidth, gap.interference], [35.0, 10.0]);
    assert_eq!(gap.limiter(), Some(Cause::Bandwidth));
    let unknown = Gap::of(&Evidence { memory_floor: None, ..evidence });
    assert!(unknown.may_hide_bandwidth(&Evidence { memory_floor: None, ..evidence }));
    assert!(!gap.may_hide_bandwidth(&evidence));
    assert_eq!(unknown.limiter(), Some(Cause::Overhead));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_greedy_schedule_loses_only_to_the_span(graph in graph(), workers in 1..9u32) {
        let gap = Gap::of(&evidence(&graph, &Settings::new(Policy::List, workers)));
        prop_assert!(gap.total() - gap.span < 1e-6, "{gap:?}");
    }

    #[test]
    fn the_parts_add_up_whatever_the_noise(
        [serial, one_worker, time, not_working, steals, floor] in prop::array::uniform6(0.0..100.0f64),
        workers in 1..33u32,
        parallelism in 0.5..100.0f64,
    ) {
        let memory_floor = Some(floor);
        let gap = Gap::of(&Evidence {
            workers, serial, one_worker, time, parallelism, not_working, steals, memory_floor,
        });
        prop_assert!(Cause::ALL.iter().all(|&cause| gap.lost_to(cause) >= 0.0));
        prop_assert!((gap.ideal + gap.total() - time.max(gap.ideal)).abs() < 1e-9);
    }
}
