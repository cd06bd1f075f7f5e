//! Scheduling by hand, and the search for the best schedule.

use models::StrandId;
use models::game::{Game, Move, Rules, best_moves};
use models::graph::{CostModel, Graph};
use models::simulate::{Policy, Settings, outcome};
use proptest::prelude::*;

use crate::examples::{fib, tasks};
use crate::generators::{dag, seeded};

fn best_time(graph: &Graph, workers: u32, rules: Rules) -> u64 {
    let moves = best_moves(graph, workers, rules).unwrap();
    let game = Game::replay(graph, workers, rules, &moves).unwrap();
    assert!(game.is_over());
    game.time()
}

/// Knows nothing of the game: it puts the tasks, in every order, each on the first free worker.
fn best_of_all_orders(graph: &Graph, ends: &[Option<u64>], free_at: &[u64]) -> u64 {
    let place = |task: StrandId| {
        let before = graph.predecessors(task).iter().map(|&it| ends[it as usize]);
        let ready = before.collect::<Option<Vec<_>>>()?.into_iter().max().unwrap_or(0);
        let (mut ends, mut free_at) = (ends.to_vec(), free_at.to_vec());
        free_at.sort_unstable();
        free_at[0] = free_at[0].max(ready) + graph.cost(task);
        ends[task as usize] = Some(free_at[0]);
        Some(best_of_all_orders(graph, &ends, &free_at))
    };
    let unplaced = graph.strands().filter(|&task| ends[task as usize].is_none());
    unplaced.filter_map(place).min().unwrap_or(*free_at.iter().max().unwrap())
}

/// With no bounds and no memory.
fn best_of_all_plays(game: &Game) -> u64 {
    let takes = game.idle_workers().flat_map(|worker| {
        game.available().into_iter().map(move |strand| Move::Take { worker, strand })
    });
    let plays = takes.chain([Move::Wait]).filter_map(|next| {
        let mut after = game.clone();
        after.play(next).ok().map(|()| best_of_all_plays(&after))
    });
    plays.min().unwrap_or(game.time())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_search_agrees_with_brute_force(graph in dag(7), workers in 1..4u32) {
        let (ends, free_at) = (vec![None; graph.strand_count()], vec![0; workers as usize]);
        let best = best_time(&graph, workers, Rules::Assign);
        prop_assert_eq!(best, best_of_all_orders(&graph, &ends, &free_at));

        let by_stealing = best_time(&graph, workers, Rules::Steal);
        prop_assert_eq!(by_stealing, best_of_all_plays(&Game::new(&graph, workers, Rules::Steal)));
        prop_assert!(best <= by_stealing);
    }

    #[test]
    fn no_policy_beats_the_best(graph in dag(11), workers in 2..4u32) {
        let best = best_time(&graph, workers, Rules::Assign);
        prop_assert!(best >= graph.span().max(graph.work().div_ceil(workers.into())));
        for policy in Policy::applicable(&graph) {
            prop_assert!(best <= outcome(&graph, &Settings::new(policy, workers)).unwrap().makespan);
        }
    }
}

#[test]
fn the_best_schedule_may_leave_a_worker_idle() {
    // Starting the long task 4 at once would hold up one of the pair that task 1 releases.
    let graph = tasks(&[1, 2, 2, 4, 4], &[(1, 2), (1, 3), (2, 5), (3, 5)]);
    assert_eq!(best_time(&graph, 2, Rules::Assign), 7);
    assert_eq!(outcome(&graph, &Settings::new(Policy::List, 2)).unwrap().makespan, 9);
}

#[test]
fn an_owner_left_alone_runs_in_serial_order() {
    let graph = fib(4).with_cost(CostModel::Unit);
    let game = Game::replay(&graph, 2, Rules::Steal, &[Move::Wait; 17]).unwrap();
    let order: Vec<_> = game.placements().iter().map(|placement| placement.strand).collect();
    assert_eq!((&order[..], game.is_over()), (graph.order(), true));
    assert_eq!(best_time(&graph, 4, Rules::Steal), 8);
}

#[test]
fn a_move_against_the_rules_is_explained() {
    let graph = tasks(&[2, 1, 1, 1], &[(1, 4)]);
    let take = |worker, strand| Move::Take { worker, strand };
    let refusal = |rules, moves: &[Move]| Game::replay(&graph, 2, rules, moves).unwrap_err();
    assert_eq!(refusal(Rules::Assign, &[take(0, 3)]), "Not yet: T4 must wait for T1.");
    assert!(
        refusal(Rules::Assign, &[take(0, 0), take(0, 1)]).contains("busy with T1 until time 2")
    );
    assert!(refusal(Rules::Assign, &[take(0, 0), take(1, 0)]).contains("already started"));
    assert!(refusal(Rules::Assign, &[take(2, 0)]).contains("no such worker"));
    assert!(refusal(Rules::Assign, &[Move::Wait]).contains("Nothing is running"));
    assert!(refusal(Rules::Steal, &[take(1, 1)]).contains("only the head"));
}
