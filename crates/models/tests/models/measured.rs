//! The simulator with a waiting owner stands in for the runtime, and its records are played back.

use models::Provenance;
use models::graph::Graph;
use models::simulate::{Policy, Settings, simulate};
use models::trace::{EventKind, MeasuredSteal, MeasuredStrand, Trace};
use proptest::prelude::*;

use crate::examples::fib;
use crate::generators::{program, seeded, settings};

fn owner_waits(graph: &Graph, settings: Settings) -> Trace {
    let settings = Settings { policy: Policy::StealContinuationsOwnerWaits, ..settings };
    simulate(graph, &settings).unwrap().1
}

fn records(
    trace: &Trace,
    clock: impl Fn(u16, u64) -> u64,
) -> (Vec<MeasuredStrand>, Vec<MeasuredSteal>) {
    let (mut strands, mut steals) = (Vec::new(), Vec::new());
    let mut starts = vec![0; trace.workers as usize];
    for event in &trace.events {
        let (worker, time) = (event.worker, clock(event.worker, event.time));
        match event.kind {
            EventKind::Start(_) => starts[worker as usize] = time,
            EventKind::Finish(strand) => {
                let start = starts[worker as usize];
                strands.push(MeasuredStrand { strand, worker, start, end: time });
            }
            EventKind::Steal { victim, .. } => {
                steals.push(MeasuredSteal { thief: worker, victim, time });
            }
            _ => {}
        }
    }
    (strands, steals)
}

/// What each worker did with strands and deques, and when.
fn moves(trace: &Trace) -> Vec<(u16, u64, EventKind)> {
    let moves = trace
        .events
        .iter()
        .filter(|event| event.kind.strand().is_some() && !matches!(event.kind, EventKind::Wait(_)));
    let mut moves: Vec<_> = moves.map(|event| (event.worker, event.time, event.kind)).collect();
    moves.sort_by_key(|&(worker, ..)| worker);
    moves
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exact_records_give_the_same_run(graph in program(), settings in settings()) {
        let original = owner_waits(&graph, settings);
        let (strands, steals) = records(&original, |_, time| time + 1_000_000);
        let rebuilt = Trace::from_measurement(&graph, original.workers, &strands, &steals).unwrap();
        prop_assert_eq!(rebuilt.provenance, Provenance::Measured);
        prop_assert_eq!(moves(&rebuilt), moves(&original));
    }

    #[test]
    fn coarse_and_skewed_clocks_still_give_a_valid_trace(
        graph in program(),
        settings in settings(),
        tick in 1..200u64,
        skews in any::<[u8; 8]>(),
    ) {
        let original = owner_waits(&graph, settings);
        let clock = |worker: u16, time| (time + u64::from(skews[worker as usize % 8])) / tick * tick;
        let (strands, steals) = records(&original, clock);
        let rebuilt = Trace::from_measurement(&graph, original.workers, &strands, &steals).unwrap();
        prop_assert_eq!(rebuilt.validate(&graph), Ok(()));
        prop_assert_eq!(rebuilt.steals(), original.steals());
    }
}

#[test]
fn impossible_records_are_refused() {
    let graph = fib(2);
    let trace = owner_waits(&graph, Settings::new(Policy::default(), 2));
    let (strands, steals) = records(&trace, |_, time| time * 10_000_000);
    let refusal = |strands: &[MeasuredStrand]| {
        Trace::from_measurement(&graph, 2, strands, &steals).unwrap_err().to_string()
    };
    assert_eq!(refusal(&strands[1..]), "the start of fib(2) never ran");
    assert_eq!(refusal(&[&strands[..], &strands[..1]].concat()), "the start of fib(2) ran twice");
    let mut hasty = strands.clone();
    hasty[4].start -= 10_000_000;
    assert_eq!(refusal(&hasty), "fib(2) after its sync started before fib(0) ended");
}
