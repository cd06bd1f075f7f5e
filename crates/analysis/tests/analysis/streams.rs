use analysis::{Analyser, BURDEN};
use compiler::abi::{Event, event};
use models::graph::{Ending, Graph};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::script::{Script, analyse, sites};

/// The longest path, where the edges to a continuation and from a child's end are burdened.
fn burdened_span(graph: &Graph) -> u64 {
    let mut finishes = vec![0; graph.strand_count()];
    for strand in graph.strands() {
        let arrival = |&from: &u32| {
            let is_burdened = match graph.fork_join().unwrap().strand(from).ending {
                Ending::Spawn { continuation } => continuation == strand,
                ending => matches!(ending, Ending::ChildEnd { .. }),
            };
            finishes[from as usize] + if is_burdened { BURDEN } else { 0 }
        };
        let start = graph.predecessors(strand).iter().map(arrival).max().unwrap_or(0);
        finishes[strand as usize] = start + graph.cost(strand);
    }
    finishes.into_iter().max().unwrap()
}

#[test]
fn boundaries_in_any_order_give_the_totals_of_their_graph() {
    for seed in 0..500 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut script = Script::default();
        for _ in 0..random.next_u32() % 200 {
            // The kinds before `MARK` are those that begin and end strands.
            let kind = random.next_u32() % u32::from(event::MARK);
            script.work((random.next_u32() % 9000).into()).send(kind as u8, random.next_u32() % 3);
        }
        let analysis = analyse(&script.events);
        let expected = burdened_span(&analysis.graph.unwrap());
        assert_eq!(analysis.totals.operations.burdened_span, expected, "seed {seed}");
    }
}

#[test]
fn garbage_still_gives_a_graph() {
    let sites = sites();
    for seed in 0..500 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut garbage = || Event {
            tag: random.next_u32() & if seed % 2 == 0 { 0x70f } else { 0x8000_030f },
            small: random.next_u32() >> (random.next_u32() % 32),
            large: random.next_u64() >> (random.next_u32() % 64),
        };
        let events: Vec<Event> = (0..300).map(|_| garbage()).collect();
        let mut analyser = Analyser::new(&sites);
        analyser.events(&events);
        let analysis = analyser.finish();
        assert_eq!(analysis.graph.unwrap().work(), analysis.totals.operations.work, "seed {seed}");
    }
}
