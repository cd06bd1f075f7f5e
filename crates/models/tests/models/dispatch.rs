use std::sync::Arc;

use models::dispatch::{Dispatcher, Turn};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::generators::{dag, seeded, settings, under_every_policy};

proptest! {
    #![proptest_config(seeded(100))]

    /// The workers come in any order, each with a clock of its own.
    #[test]
    fn any_turns_give_a_valid_trace(
        graph in dag(30),
        settings in settings(),
        turns in vec((0..8u32, 0..50u64), 0..200),
    ) {
        let graph = Arc::new(graph);
        for settings in under_every_policy(&graph, &settings) {
            let mut dispatcher = Dispatcher::new(graph.clone(), &settings);
            let in_rotation = (0..settings.workers * 64).map(|worker| (worker, 0));
            for (time, (worker, skew)) in (0..).zip(turns.iter().copied().chain(in_rotation)) {
                let turn = dispatcher.turn((worker % settings.workers) as u16, time * 10 + skew);
                // No worker rests while a task is there to take.
                prop_assert!(turn != Turn::Wait || !dispatcher.has_news());
            }
            prop_assert_eq!(dispatcher.trace().expect("it has ended").validate(&graph), Ok(()));
        }
    }
}
