use models::graph::Graph;
use models::simulate::{Policy, Settings, SettingsError, outcome, simulate};
use models::trace::{EventKind, Trace};
use proptest::prelude::*;

use crate::examples::{fib, flat_spawns, skewed_loop, tasks};
use crate::generators::{graph, program, seeded, settings, under_every_policy};

fn starts(trace: &Trace) -> Vec<(u32, u64, u16)> {
    let start = |event: &models::trace::Event| match event.kind {
        EventKind::Start(strand) => Some((strand, event.time, event.worker)),
        _ => None,
    };
    trace.events.iter().filter_map(start).collect()
}

fn speedup(graph: &Graph, settings: &Settings) -> f64 {
    graph.work() as f64 / outcome(graph, settings).unwrap().makespan as f64
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_policy_gives_a_valid_schedule(graph in graph(), settings in settings()) {
        for settings in under_every_policy(&graph, &settings) {
            let (totals, trace) = simulate(&graph, &settings).unwrap();
            prop_assert_eq!(trace.validate(&graph), Ok(()), "{:?}", settings.policy);

            let mut starts = starts(&trace);
            starts.sort_unstable();
            prop_assert!(starts.iter().map(|start| start.0).eq(graph.strands()));
            for (from, to) in graph.edges() {
                prop_assert!(starts[from as usize].1 + graph.cost(from) <= starts[to as usize].1);
            }
            prop_assert!(totals.makespan >= graph.span());
            prop_assert!(totals.makespan * u64::from(settings.workers) >= graph.work());
            prop_assert_eq!((totals.makespan, totals.steals), (trace.makespan(), trace.steals()));

            prop_assert_eq!(outcome(&graph, &settings).unwrap(), totals);
            prop_assert_eq!(simulate(&graph, &settings).unwrap().1, trace);
        }
    }

    #[test]
    fn greedy_policies_meet_the_greedy_bound(graph in graph(), settings in settings()) {
        let free = Settings { spawn_cost: 0, steal_cost: 0, ..settings };
        let workers = u64::from(free.workers);
        use Policy::{List, SharedQueue, StealChildren, StealContinuations};
        for settings in under_every_policy(&graph, &free) {
            if matches!(settings.policy, List | SharedQueue | StealChildren | StealContinuations) {
                let makespan = outcome(&graph, &settings).unwrap().makespan;
                prop_assert!(makespan * workers <= graph.work() + graph.span() * workers);
            }
        }
    }

    #[test]
    fn one_worker_stealing_continuations_runs_in_serial_order(graph in program()) {
        for policy in [Policy::StealContinuations, Policy::StealContinuationsOwnerWaits] {
            let (_, trace) = simulate(&graph, &Settings::new(policy, 1)).unwrap();
            prop_assert!(starts(&trace).iter().map(|start| start.0).eq(graph.strands()));
        }
    }

    #[test]
    fn a_waiting_owner_helps_only_its_descendants_and_then_continues(
        graph in program(),
        settings in settings(),
    ) {
        let settings = Settings { policy: Policy::StealContinuationsOwnerWaits, ..settings };
        let (_, trace) = simulate(&graph, &settings).unwrap();
        let mut starts = starts(&trace);
        let place = |starts: &[(u32, u64, u16)], id| starts.iter().position(|start| start.0 == id);
        for join in graph.strands() {
            let Some(spawn) = graph.fork_join().unwrap().first_spawn_of(join) else { continue };
            let (from, to) = (place(&starts, spawn).unwrap(), place(&starts, join).unwrap());
            let owner = starts[from].2;
            prop_assert_eq!(starts[to].2, owner);
            let mut meanwhile = starts[from..to].iter_mut().filter(|start| start.2 == owner);
            prop_assert!(meanwhile.all(|start| (spawn..join).contains(&start.0)));
        }
    }
}

#[test]
fn the_skewed_loop_defeats_static_blocks_only() {
    let graph = skewed_loop(1024, 8);
    let under = |policy| Settings { spawn_cost: 5, steal_cost: 20, ..Settings::new(policy, 4) };
    let blocks = speedup(&graph, &under(Policy::StaticLoops));
    assert!((blocks - 1.094).abs() < 0.005, "{blocks}");
    for policy in [Policy::StealContinuations, Policy::CyclicLoops, Policy::ChunkedLoops] {
        let balanced = speedup(&graph, &under(policy));
        assert!(balanced > 3.8, "{policy:?}: {balanced}");
    }
}

#[test]
fn a_shared_queue_or_counter_saturates_where_deques_do_not() {
    let graph = skewed_loop(4096, 1);
    let under = |policy| Settings { steal_cost: 20, ..Settings::new(policy, 32) };
    assert!(speedup(&graph, &under(Policy::StealContinuations)) > 25.0);
    for policy in [Policy::SharedQueue, Policy::ChunkedLoops] {
        assert!(outcome(&graph, &under(policy)).unwrap().makespan >= 4096 * 20);
    }
}

#[test]
fn a_loop_of_spawns_fills_the_deque_only_when_children_are_stolen() {
    let graph = flat_spawns(100, 10);
    let longest = |policy| outcome(&graph, &Settings::new(policy, 1)).unwrap().longest_deque;
    assert_eq!((longest(Policy::StealContinuations), longest(Policy::StealChildren)), (1, 100));
}

#[test]
fn each_spawn_is_paid_for_once() {
    let settings = Settings { spawn_cost: 10, ..Settings::new(Policy::StealContinuations, 1) };
    assert_eq!(outcome(&fib(4), &settings).unwrap().makespan, 17 + 4 * 10);
}

#[test]
fn seeds_give_different_steals() {
    let trace = |seed| {
        let settings = Settings { seed, steal_cost: 1, ..Settings::new(Policy::default(), 4) };
        simulate(&fib(10), &settings).unwrap().1
    };
    assert_ne!(trace(1), trace(2));
}

/// One thief in 7 picks the only victim, so a round of 7 thieves hits with chance 1 - (6/7)^7.
#[test]
fn a_steal_takes_as_many_rounds_as_random_victims_need() {
    const SEEDS: u64 = 4000;
    let graph = tasks(&[1000, 1000], &[]);
    let rounds = |seed| {
        let settings = Settings { seed, steal_cost: 10, ..Settings::new(Policy::default(), 8) };
        (outcome(&graph, &settings).unwrap().makespan - 1000) / 10
    };
    let mean = (0..SEEDS).map(rounds).sum::<u64>() as f64 / SEEDS as f64;
    let expected = 1.0 / (1.0 - (6.0f64 / 7.0).powi(7));
    assert!((mean - expected).abs() < 0.05, "{mean} against {expected}");
}

/// This would never end if failed attempts were simulated one by one.
#[test]
fn idle_thieves_cost_nothing_during_long_strands() {
    let graph = flat_spawns(20, 1 << 45);
    let settings = Settings { steal_cost: 1, ..Settings::new(Policy::default(), 256) };
    for policy in [Policy::StealContinuations, Policy::StealContinuationsOwnerWaits] {
        let (totals, trace) = simulate(&graph, &Settings { policy, ..settings.clone() }).unwrap();
        assert!(totals.failed_steals > 1 << 45 && trace.events.len() < 2000);
    }
}

#[test]
fn unusable_settings_are_refused() {
    let graph = tasks(&[1], &[]);
    let refusal = |settings| outcome(&graph, &settings).unwrap_err();
    assert_eq!(refusal(Settings::new(Policy::List, 0)), SettingsError::Workers(0));
    assert_eq!(refusal(Settings::new(Policy::List, 257)), SettingsError::Workers(257));
    let unknown = Settings { priority: vec![3], ..Settings::new(Policy::List, 1) };
    assert_eq!(refusal(unknown), SettingsError::UnknownStrand(3));
    assert_eq!(
        refusal(Settings::new(Policy::StaticLoops, 2)).to_string(),
        "the policy \"static\" does not apply: there is no cilk_for loop to share out"
    );
}
