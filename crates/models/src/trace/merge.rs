//! Merges the workers' own records into one sequence, with the pushes, pops and waits that they imply.
//!
//! The worker whose next action is earliest goes first. If that action's cause has not come yet,
//! the worker is set aside until it has.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Event, EventKind, TraceError};
use crate::graph::{Ending, ForkJoin, Graph};
use crate::{StrandId, WorkerId};

/// A strand in one worker's record.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub strand: StrandId,
    /// The victim and the time.
    pub steal: Option<(WorkerId, u64)>,
    pub start: u64,
    pub end: u64,
}

pub(super) fn merge(
    graph: &Graph,
    program: &ForkJoin,
    ran_by: &[WorkerId],
    turns: &[Vec<Turn>],
) -> Result<Vec<Event>, TraceError> {
    let workers = 0..turns.len() as WorkerId;
    let mut merge = Merge {
        graph,
        program,
        ran_by,
        workers: turns.iter().map(|turns| Worker::new(turns)).collect(),
        unmet: graph.predecessor_counts(),
        events: Vec::new(),
        now: 0,
    };
    for thief in workers.clone().filter(|&worker| worker != ran_by[0]) {
        merge.record(thief, EventKind::Search);
    }

    let mut due: BinaryHeap<_> = workers.clone().filter_map(|id| merge.due(id)).collect();
    let mut set_aside = Vec::new();
    while let Some(Reverse((time, worker))) = due.pop() {
        if !merge.can_act(worker) {
            set_aside.push(worker);
            continue;
        }
        merge.now = merge.now.max(time);
        merge.act(worker);
        // Keeping a finish and the next start together makes them one step of the player.
        let starts_next = merge.workers[worker as usize].phase == Phase::Start;
        let at_once = merge.due(worker).is_some_and(|Reverse((time, _))| time <= merge.now);
        if starts_next && at_once && merge.can_act(worker) {
            merge.act(worker);
        }
        let freed = set_aside.extract_if(.., |other| merge.can_act(*other));
        due.extend(freed.chain([worker]).filter_map(|id| merge.due(id)));
    }

    if let Some(&worker) = set_aside.first() {
        let name = graph.name(merge.workers[worker as usize].turns[0].strand);
        return Err(TraceError(format!("worker {worker} cannot have run {name} when it did")));
    }
    workers.for_each(|worker| merge.record(worker, EventKind::Idle));
    Ok(merge.events)
}

struct Merge<'a> {
    graph: &'a Graph,
    program: &'a ForkJoin,
    ran_by: &'a [WorkerId],
    workers: Vec<Worker<'a>>,
    unmet: Vec<u32>,
    events: Vec<Event>,
    now: u64,
}

struct Worker<'a> {
    /// Those not yet finished.
    turns: &'a [Turn],
    phase: Phase,
    deque: VecDeque<StrandId>,
    /// The strands after the syncs that it waits at, innermost last.
    waits: Vec<StrandId>,
}

/// What comes next in the worker's first turn.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Steal { victim: WorkerId, time: u64 },
    Start,
    Finish,
}

impl<'a> Worker<'a> {
    fn new(turns: &'a [Turn]) -> Worker<'a> {
        Worker { turns, phase: Phase::first_of(turns), deque: VecDeque::new(), waits: Vec::new() }
    }
}

impl Phase {
    fn first_of(turns: &[Turn]) -> Phase {
        let steal = turns.first().and_then(|turn| turn.steal);
        steal.map_or(Phase::Start, |(victim, time)| Phase::Steal { victim, time })
    }
}

impl Merge<'_> {
    fn due(&self, id: WorkerId) -> Option<Reverse<(u64, WorkerId)>> {
        let worker = &self.workers[id as usize];
        let turn = worker.turns.first()?;
        let time = match worker.phase {
            Phase::Steal { time, .. } => time,
            Phase::Start => turn.start,
            Phase::Finish => turn.end,
        };
        Some(Reverse((time, id)))
    }

    fn can_act(&self, id: WorkerId) -> bool {
        let worker = &self.workers[id as usize];
        let strand = worker.turns[0].strand;
        match worker.phase {
            Phase::Steal { victim, .. } => {
                self.workers[victim as usize].deque.front() == Some(&strand)
            }
            Phase::Start => self.unmet[strand as usize] == 0,
            // A pop fails only once the thief has been.
            Phase::Finish => {
                self.poppable(id, strand).is_none_or(|c| self.ran_by[c as usize] == id)
            }
        }
    }

    /// The continuation of the child that ends with this strand, if it is still in the deque.
    fn poppable(&self, id: WorkerId, strand: StrandId) -> Option<StrandId> {
        let ends_child = matches!(self.program.strand(strand).ending, Ending::ChildEnd { .. });
        let tail = self.workers[id as usize].deque.back().copied();
        tail.filter(|&tail| ends_child && tail == strand + 1)
    }

    fn act(&mut self, id: WorkerId) {
        let worker = &mut self.workers[id as usize];
        let strand = worker.turns[0].strand;
        match worker.phase {
            Phase::Steal { victim, .. } => {
                worker.phase = Phase::Start;
                self.workers[victim as usize].deque.pop_front();
                self.record(id, EventKind::Steal { victim, strand });
            }
            Phase::Start => {
                worker.phase = Phase::Finish;
                worker.waits.pop_if(|join| *join == strand);
                self.record(id, EventKind::Start(strand));
            }
            Phase::Finish => {
                worker.turns = &worker.turns[1..];
                worker.phase = Phase::first_of(worker.turns);
                self.finish(id, strand);
            }
        }
    }

    fn finish(&mut self, id: WorkerId, strand: StrandId) {
        self.record(id, EventKind::Finish(strand));
        for &next in self.graph.successors(strand) {
            self.unmet[next as usize] -= 1;
        }
        if let Ending::Spawn { continuation } = self.program.strand(strand).ending {
            self.workers[id as usize].deque.push_back(continuation);
            self.record(id, EventKind::Push(continuation));
        } else if let Some(continuation) = self.poppable(id, strand) {
            self.workers[id as usize].deque.pop_back();
            self.record(id, EventKind::Pop(continuation));
        } else if let Some(join) = self.program.join_after(strand) {
            let is_owner = self.ran_by[join as usize] == id;
            if is_owner && self.unmet[join as usize] == 0 {
                return;
            }
            let waits = &mut self.workers[id as usize].waits;
            if is_owner && waits.last() != Some(&join) {
                waits.push(join);
            }
            let kind = waits.last().map_or(EventKind::Search, |&join| EventKind::Wait(join));
            self.record(id, kind);
        }
    }

    fn record(&mut self, worker: WorkerId, kind: EventKind) {
        self.events.push(Event { time: self.now, worker, kind });
    }
}
