//! What happened in one run, simulated or real.

mod measured;
mod merge;
mod validate;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::simulate::Policy;
use crate::{Provenance, StrandId, WorkerId};
pub use measured::{MeasuredSteal, MeasuredStrand};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// Simulated times are in cost units, and measured ones in nanoseconds.
    pub provenance: Provenance,
    /// The real runtime's is [`Policy::StealContinuationsOwnerWaits`].
    pub policy: Policy,
    pub workers: u32,
    /// By time, with each cause before its effects. Time begins at zero.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub time: u64,
    pub worker: WorkerId,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Start(StrandId),
    Finish(StrandId),
    /// Onto the tail of the worker's own deque.
    Push(StrandId),
    /// From the tail of the worker's own deque.
    Pop(StrandId),
    /// From the head of the victim's deque.
    Steal {
        victim: WorkerId,
        strand: StrandId,
    },
    /// Onto the tail of the shared queue.
    Enqueue(StrandId),
    /// From the head of the shared queue.
    Dequeue(StrandId),
    /// The worker begins to look for work, or to queue for the shared queue or counter.
    Search,
    /// This many attempts to steal have failed since the worker began to search or wait.
    FailedSteals(u32),
    /// The worker begins to wait at the sync before this strand.
    Wait(StrandId),
    /// The worker has nothing to do, and is not looking.
    Idle,
}

/// Why a trace is no schedule of its graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceError(pub String);

impl Trace {
    pub fn makespan(&self) -> u64 {
        self.events.last().map_or(0, |event| event.time)
    }

    pub fn steals(&self) -> u32 {
        let is_steal = |event: &&Event| matches!(event.kind, EventKind::Steal { .. });
        self.events.iter().filter(is_steal).count() as u32
    }
}

impl EventKind {
    pub fn strand(self) -> Option<StrandId> {
        match self {
            EventKind::Start(strand)
            | EventKind::Finish(strand)
            | EventKind::Push(strand)
            | EventKind::Pop(strand)
            | EventKind::Steal { strand, .. }
            | EventKind::Enqueue(strand)
            | EventKind::Dequeue(strand)
            | EventKind::Wait(strand) => Some(strand),
            EventKind::Search | EventKind::FailedSteals(_) | EventKind::Idle => None,
        }
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for TraceError {}
