//! Hands a task graph's tasks to real workers, and writes down what they did.
//!
//! It is the simulator's rule for each policy with the clock taken out. Workers take turns at it,
//! under one lock, and so the trace is in order however their clocks disagree.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::graph::Graph;
use crate::simulate::{Policy, Settings};
use crate::trace::{Event, EventKind, Trace};
use crate::{Provenance, StrandId, WorkerId};

pub struct Dispatcher {
    graph: Arc<Graph>,
    trace: Trace,
    unmet: Vec<u32>,
    unfinished: usize,
    /// The first worker to come takes these.
    sources: Vec<StrandId>,
    activities: Vec<Activity>,
    deques: Vec<VecDeque<StrandId>>,
    shared_queue: VecDeque<StrandId>,
    list: BinaryHeap<Reverse<StrandId>>,
    random: Pcg32,
    /// The caller's time at the first turn.
    origin: Option<u64>,
    now: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Run(StrandId),
    /// Come back when another worker has had a turn.
    Wait,
    Done,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Absent,
    Running(StrandId),
    Waiting,
}

impl Dispatcher {
    /// The policy must suit a graph that has no spawns. Overheads are real, so none is added.
    pub fn new(graph: Arc<Graph>, settings: &Settings) -> Dispatcher {
        let Settings { policy, workers, seed, .. } = *settings;
        Dispatcher {
            trace: Trace { provenance: Provenance::Measured, policy, workers, events: Vec::new() },
            unmet: graph.predecessor_counts(),
            unfinished: graph.strand_count(),
            sources: graph.sources(),
            activities: vec![Activity::Absent; workers as usize],
            deques: vec![VecDeque::new(); workers as usize],
            shared_queue: VecDeque::new(),
            list: BinaryHeap::new(),
            random: Pcg32::seed_from_u64(seed),
            origin: None,
            now: 0,
            graph,
        }
    }

    /// Ends the task that the worker was given last, if any, and says what it does next.
    pub fn turn(&mut self, worker: WorkerId, nanoseconds: u64) -> Turn {
        if self.unfinished == 0 {
            return Turn::Done;
        }
        let origin = *self.origin.get_or_insert(nanoseconds);
        self.now = self.now.max(nanoseconds.saturating_sub(origin));
        let before = std::mem::replace(&mut self.activities[worker as usize], Activity::Waiting);
        let ready = match before {
            Activity::Running(task) => self.finish(worker, task),
            _ => std::mem::take(&mut self.sources),
        };
        let next = match self.trace.policy {
            Policy::List => self.take_from_list(&ready),
            Policy::SharedQueue => self.take_from_queue(worker, &ready),
            _ => self.take_from_deques(worker, &ready),
        };
        if let Some(task) = next {
            self.record(worker, EventKind::Start(task));
            self.activities[worker as usize] = Activity::Running(task);
            return Turn::Run(task);
        }
        if before != Activity::Waiting {
            let searches = self.trace.policy.has_deques() && self.unfinished > 0;
            self.record(worker, if searches { EventKind::Search } else { EventKind::Idle });
        }
        if self.unfinished == 0 { Turn::Done } else { Turn::Wait }
    }

    /// Whether a worker that was told to wait would now be told otherwise.
    pub fn has_news(&self) -> bool {
        self.unfinished == 0
            || !self.list.is_empty()
            || !self.shared_queue.is_empty()
            || self.deques.iter().any(|deque| !deque.is_empty())
    }

    /// `None` unless every task has finished.
    pub fn trace(&self) -> Option<&Trace> {
        (self.unfinished == 0).then_some(&self.trace)
    }

    /// Answers the tasks that it was the last to hold up.
    fn finish(&mut self, worker: WorkerId, task: StrandId) -> Vec<StrandId> {
        self.record(worker, EventKind::Finish(task));
        self.unfinished -= 1;
        let mut ready = self.graph.successors(task).to_vec();
        ready.retain(|&next| {
            self.unmet[next as usize] -= 1;
            self.unmet[next as usize] == 0
        });
        ready
    }

    fn take_from_list(&mut self, ready: &[StrandId]) -> Option<StrandId> {
        self.list.extend(ready.iter().copied().map(Reverse));
        self.list.pop().map(|Reverse(task)| task)
    }

    fn take_from_queue(&mut self, worker: WorkerId, ready: &[StrandId]) -> Option<StrandId> {
        if let Some((&kept, others)) = ready.split_first() {
            for &task in others {
                self.record(worker, EventKind::Enqueue(task));
                self.shared_queue.push_back(task);
            }
            return Some(kept);
        }
        let task = self.shared_queue.pop_front()?;
        self.record(worker, EventKind::Dequeue(task));
        Some(task)
    }

    fn take_from_deques(&mut self, worker: WorkerId, ready: &[StrandId]) -> Option<StrandId> {
        if let Some((&kept, others)) = ready.split_first() {
            for &task in others.iter().rev() {
                self.record(worker, EventKind::Push(task));
                self.deques[worker as usize].push_back(task);
            }
            return Some(kept);
        }
        if let Some(task) = self.deques[worker as usize].pop_back() {
            self.record(worker, EventKind::Pop(task));
            return Some(task);
        }
        let is_stocked = |other: &usize| !self.deques[*other].is_empty();
        let stocked: Vec<usize> = (0..self.deques.len()).filter(is_stocked).collect();
        let victim = stocked[(self.random.next_u32() as usize).checked_rem(stocked.len())?];
        let strand = self.deques[victim].pop_front()?;
        self.record(worker, EventKind::Steal { victim: victim as WorkerId, strand });
        Some(strand)
    }

    fn record(&mut self, worker: WorkerId, kind: EventKind) {
        self.trace.events.push(Event { time: self.now, worker, kind });
    }
}
