//! The validator is the other tests' judge, so it must be seen to refuse.

use models::Provenance;
use models::simulate::Policy;
use models::trace::EventKind::{self, Finish, Pop, Push, Start, Steal};
use models::trace::{Event, Trace};

use crate::examples::tasks;

/// Task 0 precedes the other three. Event `n` is at time `n`.
#[track_caller]
fn check(cost: u64, events: &[(u16, EventKind)], expected: &str) {
    let graph = tasks(&[cost; 4], &[(1, 2), (1, 3), (1, 4)]);
    let events = (0..).zip(events).map(|(time, &(worker, kind))| Event { time, worker, kind });
    let (provenance, policy) = (Provenance::Simulated, Policy::StealContinuations);
    let trace = Trace { provenance, policy, workers: 2, events: events.collect() };
    let message = trace.validate(&graph).unwrap_err().to_string();
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn broken_schedules_are_refused() {
    check(1, &[(0, Start(1))], "a predecessor has not finished");
    check(1, &[(0, Start(0)), (1, Start(0))], "it has started already");
    check(1, &[(0, Start(0)), (0, Start(1))], "the worker is still running a strand");
    check(1, &[(0, Start(0)), (1, Finish(0))], "the worker is not running it");
    check(5, &[(0, Start(0)), (0, Finish(0))], "it ends too soon");
    check(1, &[(0, Start(0)), (0, Finish(0))], "T2 never finishes");
    check(1, &[(2, Start(0))], "there is no such worker");
    check(1, &[(0, Start(9))], "there is no such strand");
}

#[test]
fn broken_deque_discipline_is_refused() {
    let then = |last| [(0, Start(0)), (0, Finish(0)), (0, Push(1)), (0, Push(2)), last];
    let steal = |strand| Steal { victim: 0, strand };
    check(1, &then((0, Pop(1))), "it is not at the tail of the worker's deque");
    check(1, &then((1, steal(2))), "it is not at the head of the victim's deque");
    check(1, &then((0, steal(1))), "the worker steals from itself");
    check(1, &then((0, Start(1))), "it is still in a deque");
    check(1, &then((1, Start(3))), "another worker holds it");
}
