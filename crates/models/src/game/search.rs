//! The best schedule of a small graph, by branch and bound.
//!
//! Some best schedule starts each strand at time zero or as another finishes, so it is enough to
//! try every way of playing. That includes leaving a worker idle while work is ready.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Game, Move, Rules};
use crate::StrandId;
use crate::graph::Graph;
use crate::player::NodeState;

/// The most strands that are searched, and more than anyone wants to schedule by hand.
pub const MOST_STRANDS: usize = 32;
/// About a second's work.
const MOST_POSITIONS: usize = 200_000;

/// Moves that end as early as any can. `None` if the graph is too large to be sure.
pub fn best_moves(graph: &Graph, workers: u32, rules: Rules) -> Option<Vec<Move>> {
    if graph.strand_count() > MOST_STRANDS {
        return None;
    }
    let mut search = Search {
        tails: tails(graph),
        earliest_visits: BTreeMap::new(),
        moves: Vec::new(),
        best: (u64::MAX, Vec::new()),
    };
    search.visit(&Game::new(graph, workers, rules))?;
    Some(search.best.1)
}

struct Search {
    /// For each strand, the longest path that starts with it.
    tails: Vec<u64>,
    earliest_visits: BTreeMap<Position, u64>,
    moves: Vec<Move>,
    best: (u64, Vec<Move>),
}

/// All that the future depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    done: u32,
    workers: Vec<WorkerPosition>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WorkerPosition {
    /// A strand, and the time that it still needs.
    running: Option<(StrandId, u64)>,
    deque: Vec<StrandId>,
}

impl Search {
    /// It recurses twice for each strand at most.
    fn visit(&mut self, game: &Game) -> Option<()> {
        if self.lower_bound(game) >= self.best.0 {
            return Some(());
        }
        if game.is_over() {
            self.best = (game.time, self.moves.clone());
            return Some(());
        }
        let earliest = self.earliest_visits.entry(Position::of(game)).or_insert(u64::MAX);
        if *earliest <= game.time {
            return Some(());
        }
        *earliest = game.time;
        if self.earliest_visits.len() > MOST_POSITIONS {
            return None;
        }
        for next in self.promising_first(game) {
            let mut after = game.clone();
            if after.play(next).is_ok() {
                self.moves.push(next);
                self.visit(&after)?;
                self.moves.pop();
            }
        }
        Some(())
    }

    fn promising_first(&self, game: &Game) -> Vec<Move> {
        let mut strands = game.available();
        strands.sort_by_key(|&strand| Reverse(self.tails[strand as usize]));
        // A thief's number decides who is last to a sync in a tie. Otherwise workers are alike.
        let distinct = if game.rules == Rules::Steal { usize::MAX } else { 1 };
        let takes = strands.into_iter().flat_map(|strand| {
            game.idle_workers().take(distinct).map(move |worker| Move::Take { worker, strand })
        });
        takes.chain([Move::Wait]).collect()
    }

    /// The work and span laws, on what is left.
    fn lower_bound(&self, game: &Game) -> u64 {
        let (mut work, mut span) = (0, 0);
        for running in game.running.iter().flatten() {
            work += running.end - game.time;
            span = span.max(self.tails[running.strand as usize] - (game.time - running.start));
        }
        for strand in game.graph.strands() {
            if matches!(game.state(strand), NodeState::Waiting | NodeState::Ready) {
                work += game.graph.cost(strand);
                span = span.max(self.tails[strand as usize]);
            }
        }
        game.time + span.max(work.div_ceil(game.running.len() as u64))
    }
}

impl Position {
    fn of(game: &Game) -> Position {
        let done = game.graph.strands().filter(|&strand| game.state(strand) == NodeState::Done);
        let workers = game.running.iter().zip(&game.deques).map(|(running, deque)| {
            let running = running.map(|running| (running.strand, running.end - game.time));
            WorkerPosition { running, deque: deque.iter().copied().collect() }
        });
        let mut workers: Vec<_> = workers.collect();
        if game.rules == Rules::Assign {
            workers.sort_unstable();
        }
        Position { done: done.map(|strand| 1 << strand).sum(), workers }
    }
}

fn tails(graph: &Graph) -> Vec<u64> {
    let mut tails = vec![0; graph.strand_count()];
    for &strand in graph.order().iter().rev() {
        let after = graph.successors(strand).iter().map(|&next| tails[next as usize]).max();
        tails[strand as usize] = graph.cost(strand) + after.unwrap_or(0);
    }
    tails
}
