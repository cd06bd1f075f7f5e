//! Model checks of the protocols. Shuttle runs the scheduler itself, one atomic step at a time and
//! sequentially consistent, as WebAssembly is. It fails a run in which every thread is blocked.

mod bounded;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use shuttle::scheduler::{RandomScheduler, Scheduler};
use shuttle::{Config, FailurePersistence, Runner};

use super::Stopped;
use bounded::Bounded;
use tree::Shape;

const ALL: usize = usize::MAX;

fn shape(workers: u32, depth: u32, fan_out: u32, shown: usize) -> Shape {
    Shape { workers, depth, fan_out, shown, fatal_leaf: None, meeting: None }
}

/// `SPANLAB_MORE_PREEMPTIONS` deepens every search.
fn exhaust(preemptions: u32, shape: Shape) -> u64 {
    let more = std::env::var("SPANLAB_MORE_PREEMPTIONS").map_or(0, |it| it.parse().unwrap());
    check(Bounded::new(preemptions + more), shape)
}

/// Returns the most steals that any execution had.
fn check(search: impl Scheduler + 'static, shape: Shape) -> u64 {
    let most_steals = Arc::new(AtomicU64::new(0));
    let seen = most_steals.clone();
    let mut config = Config::new();
    config.failure_persistence = FailurePersistence::Print;
    config.stack_size = 1 << 20;
    let executions = Runner::new(search, config).run(move || {
        let ran = tree::run(shape);
        if shape.fatal_leaf.is_some() {
            assert_eq!(ran.leaves, Err(Stopped));
        } else {
            assert_eq!(ran.leaves, Ok((0..shape.fan_out.pow(shape.depth)).collect()));
            assert_eq!(ran.steals, ran.robberies);
        }
        seen.fetch_max(ran.steals, Relaxed);
    });
    println!("{executions} executions of {shape:?}");
    most_steals.load(Relaxed)
}

#[test]
fn a_continuation_is_popped_or_stolen_but_never_both() {
    assert!(exhaust(3, shape(2, 1, 1, ALL)) >= 1);
}

#[test]
fn a_waiting_owner_steals_back_and_views_merge_in_order() {
    assert!(exhaust(3, shape(2, 1, 3, ALL)) >= 2);
}

#[test]
fn private_entries_are_published_as_thieves_ask() {
    assert!(exhaust(3, shape(2, 2, 2, 1)) >= 2);
}

#[test]
fn two_thieves_share_one_join() {
    assert!(exhaust(1, Shape { meeting: Some([0, 1]), ..shape(3, 1, 3, ALL) }) >= 2);
}

#[test]
fn publishing_always_wakes_a_sleeping_thief() {
    exhaust(3, Shape { meeting: Some([0, 1]), ..shape(2, 1, 2, 1) });
}

#[test]
fn a_stop_anywhere_leaves_no_worker_waiting() {
    for leaf in 0..4 {
        exhaust(1, Shape { fatal_leaf: Some(leaf), ..shape(3, 2, 2, ALL) });
    }
}

#[test]
fn larger_trees_merge_in_serial_order_under_random_schedules() {
    for (workers, depth, fan_out) in [(8, 1, 30), (4, 3, 3), (3, 5, 2), (3, 70, 1)] {
        for shown in [2, ALL] {
            let search = RandomScheduler::new_from_seed(u64::from(depth), 20);
            assert!(check(search, shape(workers, depth, fan_out, shown)) >= 2);
        }
    }
}
