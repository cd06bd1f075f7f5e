//! Checks a trace by replaying it on plain deques.

use std::collections::VecDeque;

use super::{Event, EventKind, Trace, TraceError};
use crate::graph::Graph;
use crate::simulate::Policy;
use crate::{MAX_WORKERS, Provenance, StrandId, WorkerId};

impl Trace {
    /// Each strand runs once, after its predecessors, on a worker that runs nothing else. Owners use
    /// only the tails of their deques, thieves only the heads, and no strand changes hands otherwise.
    pub fn validate(&self, graph: &Graph) -> Result<(), TraceError> {
        check_worker_count(self.workers)?;
        let unmet = graph.predecessor_counts();
        let at_first = |&unmet: &u32| if unmet == 0 { State::Ready(None) } else { State::Waiting };
        let mut replay = Replay {
            trace: self,
            graph,
            states: unmet.iter().map(at_first).collect(),
            unmet,
            running: vec![None; self.workers as usize],
            deques: vec![VecDeque::new(); self.workers as usize],
            shared_queue: VecDeque::new(),
            now: 0,
        };
        for (index, event) in self.events.iter().enumerate() {
            replay.apply(event).map_err(|problem| {
                let Event { time, worker, kind } = *event;
                let subject = kind.strand().filter(|strand| graph.strands().contains(strand));
                let subject = subject.map_or(String::new(), |id| format!(", {}", graph.name(id)));
                TraceError(format!(
                    "event {index} (worker {worker} at time {time}: {kind:?}{subject}): {problem}"
                ))
            })?;
        }
        match graph.strands().find(|&strand| replay.states[strand as usize] != State::Done) {
            Some(strand) => Err(TraceError(format!("{} never finishes", graph.name(strand)))),
            None => Ok(()),
        }
    }
}

pub(super) fn check_worker_count(workers: u32) -> Result<(), TraceError> {
    if (1..=MAX_WORKERS).contains(&workers) {
        return Ok(());
    }
    Err(TraceError(format!("a trace has 1 to {MAX_WORKERS} workers, not {workers}")))
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    /// In one worker's hands, or free for any.
    Ready(Option<WorkerId>),
    Queued,
    Running,
    Done,
}

struct Replay<'a> {
    trace: &'a Trace,
    graph: &'a Graph,
    states: Vec<State>,
    unmet: Vec<u32>,
    /// Each worker's strand, and when it started.
    running: Vec<Option<(StrandId, u64)>>,
    deques: Vec<VecDeque<StrandId>>,
    shared_queue: VecDeque<StrandId>,
    now: u64,
}

type Check = Result<(), &'static str>;

fn require(condition: bool, problem: &'static str) -> Check {
    if condition { Ok(()) } else { Err(problem) }
}

impl Replay<'_> {
    fn apply(&mut self, event: &Event) -> Check {
        let Event { time, worker, kind } = *event;
        let own = worker as usize;
        require(time >= self.now, "time runs backwards")?;
        self.now = time;
        require(own < self.running.len(), "there is no such worker")?;
        let known = kind.strand().is_none_or(|strand| self.graph.strands().contains(&strand));
        require(known, "there is no such strand")?;
        let finishes = matches!(kind, EventKind::Finish(_));
        require(finishes || self.running[own].is_none(), "the worker is still running a strand")?;

        match kind {
            EventKind::Start(strand) => {
                self.hand_over(worker, strand, State::Running)?;
                self.running[own] = Some((strand, time));
            }
            EventKind::Finish(strand) => self.finish(worker, strand)?,
            EventKind::Push(strand) => {
                require(self.trace.policy.has_deques(), "this policy has no deques")?;
                self.hand_over(worker, strand, State::Queued)?;
                self.deques[own].push_back(strand);
            }
            EventKind::Enqueue(strand) => {
                require(self.trace.policy == Policy::SharedQueue, "this policy has no queue")?;
                self.hand_over(worker, strand, State::Queued)?;
                self.shared_queue.push_back(strand);
            }
            EventKind::Pop(strand) => {
                let tail = self.deques[own].pop_back();
                require(tail == Some(strand), "it is not at the tail of the worker's deque")?;
                self.states[strand as usize] = State::Ready(Some(worker));
            }
            EventKind::Steal { victim, strand } => {
                require(victim != worker, "the worker steals from itself")?;
                require(self.deques[own].is_empty(), "the thief has work of its own")?;
                let head = self.deques.get_mut(victim as usize).and_then(VecDeque::pop_front);
                require(head == Some(strand), "it is not at the head of the victim's deque")?;
                self.states[strand as usize] = State::Ready(Some(worker));
            }
            EventKind::Dequeue(strand) => {
                let head = self.shared_queue.pop_front();
                require(head == Some(strand), "it is not at the head of the shared queue")?;
                self.states[strand as usize] = State::Ready(Some(worker));
            }
            EventKind::Wait(join) => {
                let begun = matches!(self.states[join as usize], State::Running | State::Done);
                require(!begun, "that sync is over")?;
            }
            EventKind::Search | EventKind::FailedSteals(_) | EventKind::Idle => {}
        }
        Ok(())
    }

    fn hand_over(&mut self, worker: WorkerId, strand: StrandId, state: State) -> Check {
        match std::mem::replace(&mut self.states[strand as usize], state) {
            State::Ready(holder) => {
                require(holder.is_none_or(|holder| holder == worker), "another worker holds it")
            }
            State::Waiting => Err("a predecessor has not finished"),
            State::Queued => Err("it is still in a deque"),
            State::Running | State::Done => Err("it has started already"),
        }
    }

    fn finish(&mut self, worker: WorkerId, strand: StrandId) -> Check {
        let running = self.running[worker as usize].take().filter(|&(own, _)| own == strand);
        let (_, start) = running.ok_or("the worker is not running it")?;
        let measured = self.trace.provenance == Provenance::Measured;
        require(measured || self.now - start >= self.graph.cost(strand), "it ends too soon")?;
        self.states[strand as usize] = State::Done;

        let policy = self.trace.policy;
        for &next in self.graph.successors(strand) {
            self.unmet[next as usize] -= 1;
            if self.unmet[next as usize] == 0 {
                let goes_to_owner = policy == Policy::StealContinuationsOwnerWaits
                    && self.graph.predecessors(next).len() > 1;
                let held = (policy.has_deques() || policy == Policy::SharedQueue) && !goes_to_owner;
                self.states[next as usize] = State::Ready(held.then_some(worker));
            }
        }
        Ok(())
    }
}
