//! The schedule that shows a race, against reachability in the graph.

use models::StrandId;
use models::graph::Graph;
use models::simulate::other_order;
use models::trace::EventKind;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::generators::{program, seeded};

fn precedes(graph: &Graph, from: StrandId, to: StrandId) -> bool {
    let mut is_reached = vec![false; graph.strand_count()];
    for &strand in graph.order() {
        let predecessors = graph.predecessors(strand);
        is_reached[strand as usize] =
            strand == from || predecessors.iter().any(|&before| is_reached[before as usize]);
    }
    is_reached[to as usize]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_two_parallel_strands_can_change_places(graph in program(), picks: [Index; 2]) {
        let [one, other] = picks.map(|pick| pick.index(graph.strand_count()) as StrandId);
        let (first, second) = (one.min(other), one.max(other));
        let trace = other_order(&graph, first, second);
        prop_assert_eq!(trace.is_none(), precedes(&graph, first, second));
        if let Some(trace) = trace {
            prop_assert_eq!(trace.validate(&graph), Ok(()));
            let when = |kind| trace.events.iter().position(|event| event.kind == kind).unwrap();
            prop_assert!(when(EventKind::Finish(second)) < when(EventKind::Start(first)));
        }
    }
}
