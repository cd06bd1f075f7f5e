//! A game of scheduling as it stands. The clock runs on by itself while there is nothing to decide.

use leptos::prelude::*;
use models::game::{Game, Move, Rules};
use models::graph::Graph;
use models::{StrandId, WorkerId};

#[derive(Clone, Copy)]
pub struct Table {
    pub graph: StoredValue<Graph>,
    pub workers: u32,
    pub rules: Rules,
    /// Each is one of the learner's moves, with the waits that had to follow it.
    pub decisions: RwSignal<Vec<Vec<Move>>>,
    /// Why the last move was not allowed.
    pub refusal: RwSignal<Option<String>>,
    /// The worker that the learner would have move next.
    pub preferred: RwSignal<Option<WorkerId>>,
    /// The waits before the first decision.
    opening: StoredValue<Vec<Move>>,
}

impl Table {
    pub fn new(graph: &Graph, workers: u32, rules: Rules) -> Table {
        Table {
            graph: StoredValue::new(graph.clone()),
            workers,
            rules,
            decisions: RwSignal::default(),
            refusal: RwSignal::default(),
            preferred: RwSignal::default(),
            opening: StoredValue::new(forced_waits(&mut Game::new(graph, workers, rules))),
        }
    }

    /// A table that shows these moves.
    pub fn played(graph: &Graph, workers: u32, rules: Rules, moves: Vec<Move>) -> Table {
        Table { opening: StoredValue::new(moves), ..Table::new(graph, workers, rules) }
    }

    pub fn moves(self) -> Vec<Move> {
        [self.opening.get_value(), self.decisions.read().concat()].concat()
    }

    /// A tracked read.
    pub fn with_game<T>(self, read: impl FnOnce(&mut Game) -> T) -> T {
        let graph = self.graph.read_value();
        let replayed = Game::replay(&graph, self.workers, self.rules, &self.moves());
        read(&mut replayed.expect("only allowed moves are kept"))
    }

    /// The idle worker whose turn it is.
    pub fn mover(self) -> Option<WorkerId> {
        let preferred = self.preferred.get();
        self.with_game(|game| {
            let idle = || game.idle_workers().filter(|_| !game.is_over());
            idle().find(|&worker| Some(worker) == preferred).or_else(|| idle().next())
        })
    }

    pub fn status(self) -> String {
        let time = self.with_game(|game| game.time());
        match (self.mover(), self.rules) {
            (None, _) => format!("Your schedule ends at time {time}. Check it against the best."),
            (Some(worker), Rules::Assign) => format!("Time {time}. What does worker {worker} run?"),
            (Some(worker), Rules::Steal) => {
                format!("Time {time}. What does worker {worker} steal?")
            }
        }
    }

    /// What the mover can take, each with the words for its button.
    pub fn offers(self) -> Vec<(StrandId, String)> {
        let graph = self.graph.read_value();
        self.with_game(|game| {
            let offer = |strand| {
                let mut workers = 0..self.workers as WorkerId;
                let label = match workers.find(|&it| game.deque(it).front() == Some(&strand)) {
                    Some(victim) => format!("{} from worker {victim}", graph.name(strand)),
                    None => format!("{} · {}", graph.name(strand), graph.cost(strand)),
                };
                (strand, label)
            };
            game.available().into_iter().map(offer).collect()
        })
    }

    pub fn take(self, strand: StrandId) {
        if let Some(worker) = self.mover() {
            self.play(Move::Take { worker, strand });
        }
    }

    pub fn wait(self) {
        if self.mover().is_some() {
            self.play(Move::Wait);
        }
    }

    pub fn undo(self) {
        self.decisions.write().pop();
        self.refusal.set(None);
    }

    pub fn restart(self) {
        self.decisions.write().clear();
        self.refusal.set(None);
    }

    fn play(self, next: Move) {
        let waits = self.with_game(|game| game.play(next).map(|()| forced_waits(game)));
        self.refusal.set(waits.clone().err());
        if let Ok(waits) = waits {
            self.decisions.write().push([vec![next], waits].concat());
            self.preferred.set(None);
        }
    }
}

fn forced_waits(game: &mut Game) -> Vec<Move> {
    let wait = || (!game.has_choice() && game.play(Move::Wait).is_ok()).then_some(Move::Wait);
    std::iter::from_fn(wait).collect()
}
