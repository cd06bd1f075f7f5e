//! What every policy shares: the clock, the running strands, readiness and the record.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Outcome, Policy, Settings};
use crate::graph::{Ending, Graph};
use crate::trace::{Event, EventKind};
use crate::{MAX_WORKERS, StrandId, WorkerId};

pub(super) struct Run<'a> {
    pub graph: &'a Graph,
    pub settings: &'a Settings,
    pub outcome: Outcome,
    spawn_cost: u64,
    unmet: Vec<u32>,
    finishes: BinaryHeap<Reverse<(u64, WorkerId, StrandId)>>,
    /// When the shared queue or counter is next free.
    shared_free_at: u64,
    events: Option<Vec<Event>>,
}

#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub time: u64,
    pub worker: WorkerId,
    pub strand: StrandId,
}

#[derive(Default)]
pub(super) struct WorkerSet([u64; MAX_WORKERS as usize / 64]);

impl<'a> Run<'a> {
    pub fn new(graph: &'a Graph, settings: &'a Settings, traced: bool) -> Run<'a> {
        let pays_for_spawns =
            settings.policy.has_deques() || settings.policy == Policy::SharedQueue;
        Run {
            graph,
            settings,
            outcome: Outcome::default(),
            spawn_cost: if pays_for_spawns { settings.spawn_cost.into() } else { 0 },
            unmet: graph.predecessor_counts(),
            finishes: BinaryHeap::with_capacity(settings.workers as usize),
            shared_free_at: 0,
            events: traced.then(|| Vec::with_capacity(graph.strand_count() * 3)),
        }
    }

    pub fn workers(&self) -> std::ops::Range<WorkerId> {
        0..self.settings.workers as WorkerId
    }

    pub fn ends_in_spawn(&self, strand: StrandId) -> bool {
        let program = self.graph.fork_join();
        program.is_some_and(|program| matches!(program.strand(strand).ending, Ending::Spawn { .. }))
    }

    pub fn record(&mut self, time: u64, worker: WorkerId, kind: EventKind) {
        if let Some(events) = &mut self.events {
            events.push(Event { time, worker, kind });
        }
    }

    pub fn note_deque_length(&mut self, length: usize) {
        self.outcome.longest_deque = self.outcome.longest_deque.max(length as u32);
    }

    pub fn start(&mut self, time: u64, worker: WorkerId, strand: StrandId) {
        self.record(time, worker, EventKind::Start(strand));
        let spawns = self.spawn_cost > 0 && self.ends_in_spawn(strand);
        let duration = self.graph.cost(strand) + if spawns { self.spawn_cost } else { 0 };
        self.finishes.push(Reverse((time + duration, worker, strand)));
    }

    pub fn next_finish_time(&self) -> Option<u64> {
        self.finishes.peek().map(|Reverse((time, ..))| *time)
    }

    /// Ends the strand that is due first, and leaves in `ready` those that it was the last to hold up.
    pub fn finish_next(&mut self, ready: &mut Vec<StrandId>) -> Option<Finish> {
        let Reverse((time, worker, strand)) = self.finishes.pop()?;
        self.record(time, worker, EventKind::Finish(strand));
        self.outcome.makespan = time;
        ready.clear();
        for &next in self.graph.successors(strand) {
            self.unmet[next as usize] -= 1;
            if self.unmet[next as usize] == 0 {
                ready.push(next);
            }
        }
        Some(Finish { time, worker, strand })
    }

    /// Queues for a turn at the shared queue or counter, and answers when the turn is over.
    pub fn take_shared_turn(&mut self, time: u64, worker: WorkerId) -> u64 {
        self.shared_free_at = self.shared_free_at.max(time) + u64::from(self.settings.steal_cost);
        if self.shared_free_at > time {
            self.record(time, worker, EventKind::Search);
        }
        self.shared_free_at
    }

    pub fn into_results(self) -> (Outcome, Vec<Event>) {
        let mut events = self.events.unwrap_or_default();
        // Turns are recorded when they are booked, ahead of the clock.
        if self.shared_free_at > 0 {
            events.sort_by_key(|event| event.time);
        }
        (self.outcome, events)
    }
}

impl WorkerSet {
    pub fn of(workers: impl Iterator<Item = WorkerId>) -> WorkerSet {
        let mut set = WorkerSet::default();
        workers.for_each(|worker| set.insert(worker));
        set
    }

    pub fn insert(&mut self, worker: WorkerId) {
        self.0[worker as usize / 64] |= 1 << (worker % 64);
    }

    pub fn remove(&mut self, worker: WorkerId) {
        self.0[worker as usize / 64] &= !(1 << (worker % 64));
    }

    pub fn contains(&self, worker: WorkerId) -> bool {
        self.0[worker as usize / 64] & (1 << (worker % 64)) != 0
    }

    pub fn lowest(&self) -> Option<WorkerId> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some((word as u32 * 64 + self.0[word].trailing_zeros()) as WorkerId)
    }
}
