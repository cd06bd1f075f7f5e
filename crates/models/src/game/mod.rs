//! Scheduling by hand: a small graph, one decision at a time. Spawns and steals are free.

mod search;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::player::NodeState;
use crate::{StrandId, WorkerId};
pub use search::{MOST_STRANDS, best_moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// Any idle worker may take any ready strand.
    Assign,
    /// Workers push and pop their own deques unasked. An idle one may take the head of another's.
    Steal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// An idle worker starts a ready strand.
    Take { worker: WorkerId, strand: StrandId },
    /// The clock runs on until a strand finishes.
    Wait,
}

/// One bar of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub strand: StrandId,
    pub worker: WorkerId,
    pub start: u64,
    pub end: u64,
    /// Under [`Rules::Steal`], the worker from whose deque it was stolen.
    pub victim: Option<WorkerId>,
}

/// To undo a move, replay the others.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    graph: &'a Graph,
    rules: Rules,
    time: u64,
    states: Vec<NodeState>,
    running: Vec<Option<Placement>>,
    deques: Vec<VecDeque<StrandId>>,
    placements: Vec<Placement>,
}

impl<'a> Game<'a> {
    /// There is always at least one worker.
    pub fn new(graph: &'a Graph, workers: u32, rules: Rules) -> Game<'a> {
        let workers = workers.max(1) as usize;
        let mut game = Game {
            graph,
            rules,
            time: 0,
            states: vec![NodeState::Waiting; graph.strand_count()],
            running: vec![None; workers],
            deques: vec![VecDeque::new(); workers],
            placements: Vec::new(),
        };
        game.release(0, graph.strands());
        game
    }

    /// Fails at the first move that breaks the rules, with a sentence for the reader.
    pub fn replay(
        graph: &'a Graph,
        workers: u32,
        rules: Rules,
        moves: &[Move],
    ) -> Result<Game<'a>, String> {
        let mut game = Game::new(graph, workers, rules);
        moves.iter().try_for_each(|&next| game.play(next)).map(|()| game)
    }

    /// A move that breaks the rules changes nothing, and gives a sentence for the reader.
    pub fn play(&mut self, next: Move) -> Result<(), String> {
        match next {
            Move::Take { worker, strand } => self.take(worker, strand),
            Move::Wait => self.wait(),
        }
    }

    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn is_over(&self) -> bool {
        self.states.iter().all(|&state| state == NodeState::Done)
    }

    /// Whether an idle worker could take something now. If not, the only move is to wait.
    pub fn has_choice(&self) -> bool {
        self.idle_workers().next().is_some() && !self.available().is_empty()
    }

    pub fn state(&self, strand: StrandId) -> NodeState {
        self.states[strand as usize]
    }

    pub fn running(&self, worker: WorkerId) -> Option<Placement> {
        self.running[worker as usize]
    }

    pub fn idle_workers(&self) -> impl Iterator<Item = WorkerId> {
        (0..).zip(&self.running).filter(|(_, running)| running.is_none()).map(|(worker, _)| worker)
    }

    /// What an idle worker may take.
    pub fn available(&self) -> Vec<StrandId> {
        match self.rules {
            Rules::Assign => {
                self.graph.strands().filter(|&it| self.state(it) == NodeState::Ready).collect()
            }
            Rules::Steal => self.deques.iter().filter_map(|deque| deque.front().copied()).collect(),
        }
    }

    /// From head to tail. Always empty under [`Rules::Assign`].
    pub fn deque(&self, worker: WorkerId) -> &VecDeque<StrandId> {
        &self.deques[worker as usize]
    }

    /// Every strand that has started, in that order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    fn take(&mut self, worker: WorkerId, strand: StrandId) -> Result<(), String> {
        let (Some(running), Some(state)) =
            (self.running.get(worker as usize), self.states.get(strand as usize))
        else {
            return Err("There is no such worker or task.".to_owned());
        };
        let name = |strand| self.graph.name(strand);
        if let Some(Placement { strand, end, .. }) = *running {
            return Err(format!("Worker {worker} is busy with {} until time {end}.", name(strand)));
        }
        if matches!(state, NodeState::Running | NodeState::Done) {
            return Err(format!("A worker has already started {}.", name(strand)));
        }
        if let Some(before) = self.unfinished_predecessor(strand) {
            return Err(format!("Not yet: {} must wait for {}.", name(strand), name(before)));
        }
        let victim = self.deques.iter().position(|deque| deque.front() == Some(&strand));
        match victim {
            Some(victim) => drop(self.deques[victim].pop_front()),
            None if self.rules == Rules::Assign => {}
            None => return Err("A thief can take only the head of a deque.".to_owned()),
        }
        self.start(worker, strand, victim.map(|victim| victim as WorkerId));
        Ok(())
    }

    fn wait(&mut self) -> Result<(), String> {
        let next_finish = self.running.iter().flatten().map(|running| running.end).min();
        self.time = next_finish.ok_or("Nothing is running, so there is nothing to wait for.")?;
        for worker in 0..self.running.len() {
            if let Some(finished) = self.running[worker].take_if(|it| it.end == self.time) {
                self.states[finished.strand as usize] = NodeState::Done;
                let successors = self.graph.successors(finished.strand);
                self.release(finished.worker, successors.iter().copied());
            }
        }
        Ok(())
    }

    /// As in the simulator, the owner of a deque runs the first strand that it has made ready.
    fn release(&mut self, worker: WorkerId, candidates: impl DoubleEndedIterator<Item = StrandId>) {
        for strand in candidates.rev() {
            if self.unfinished_predecessor(strand).is_none() {
                self.states[strand as usize] = NodeState::Ready;
                if self.rules == Rules::Steal {
                    self.deques[worker as usize].push_back(strand);
                }
            }
        }
        if let Some(strand) = self.deques[worker as usize].pop_back() {
            self.start(worker, strand, None);
        }
    }

    fn start(&mut self, worker: WorkerId, strand: StrandId, victim: Option<WorkerId>) {
        let end = self.time + self.graph.cost(strand);
        let placement = Placement { strand, worker, start: self.time, end, victim };
        self.states[strand as usize] = NodeState::Running;
        self.running[worker as usize] = Some(placement);
        self.placements.push(placement);
    }

    fn unfinished_predecessor(&self, strand: StrandId) -> Option<StrandId> {
        let mut predecessors = self.graph.predecessors(strand).iter().copied();
        predecessors.find(|&before| self.state(before) != NodeState::Done)
    }
}
