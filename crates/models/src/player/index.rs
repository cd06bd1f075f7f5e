//! One pass over a trace, after which any moment of it is a few binary searches away.

use super::deque::DequeHistory;
use crate::WorkerId;
use crate::graph::Graph;
use crate::trace::{Event, EventKind, Trace};

/// A moment in a trace: how many of its events have happened.
pub(super) type Cursor = u32;

pub(super) struct Index {
    /// The moment that each position shows.
    pub positions: Vec<Cursor>,
    /// Each steal's position, and the moment just after it.
    pub steals: Vec<(u32, Cursor)>,
    pub strands: Vec<Life>,
    /// For each worker, the moments just after its activity changes.
    pub changes: Vec<Vec<Cursor>>,
    pub deques: Vec<DequeHistory>,
    pub shared_queue: DequeHistory,
}

/// The moments from which a strand is ready and is done, and who runs it.
#[derive(Clone, Copy, Default)]
pub(super) struct Life {
    pub ready: Cursor,
    pub done: Cursor,
    pub worker: WorkerId,
}

impl Index {
    pub fn new(graph: &Graph, trace: &Trace) -> Index {
        let mut index = Index {
            positions: positions(&trace.events),
            steals: Vec::new(),
            strands: vec![Life::default(); graph.strand_count()],
            changes: vec![Vec::new(); trace.workers as usize],
            deques: vec![DequeHistory::default(); trace.workers as usize],
            shared_queue: DequeHistory::default(),
        };
        for (cursor, event) in (1..).zip(&trace.events) {
            index.add(graph, cursor, event);
        }
        index.deques.iter_mut().for_each(DequeHistory::seal);
        index
    }

    fn add(&mut self, graph: &Graph, cursor: Cursor, event: &Event) {
        let worker = event.worker as usize;
        match event.kind {
            EventKind::Start(strand) => {
                self.strands[strand as usize].worker = event.worker;
                self.changes[worker].push(cursor);
            }
            EventKind::Finish(strand) => {
                self.strands[strand as usize].done = cursor;
                for &next in graph.successors(strand) {
                    self.strands[next as usize].ready = cursor;
                }
                self.changes[worker].push(cursor);
            }
            EventKind::Search | EventKind::Wait(_) | EventKind::Idle => {
                self.changes[worker].push(cursor);
            }
            EventKind::Push(strand) => self.deques[worker].push_tail(cursor, strand),
            EventKind::Pop(_) => self.deques[worker].pop_tail(cursor),
            EventKind::Steal { victim, .. } => {
                self.deques[victim as usize].pop_head(cursor);
                let position = self.positions.partition_point(|&end| end < cursor);
                self.steals.push((position as u32, cursor));
            }
            EventKind::Enqueue(strand) => self.shared_queue.push_tail(cursor, strand),
            EventKind::Dequeue(_) => self.shared_queue.pop_head(cursor),
            EventKind::FailedSteals(_) => {}
        }
    }
}

/// Whether the event moves a strand. The others are shown, but make no step of their own.
pub(super) fn is_move(kind: EventKind) -> bool {
    kind.strand().is_some() && !matches!(kind, EventKind::Wait(_))
}

fn positions(events: &[Event]) -> Vec<Cursor> {
    let mut positions = vec![0];
    // The last move of the step that is being gathered, and where that step ends so far.
    let mut last_move: Option<&Event> = None;
    let mut end = 0;
    for (cursor, event) in (1..).zip(events) {
        if is_move(event.kind) {
            let begins_step = last_move.is_some_and(|last| {
                last.worker != event.worker
                    || matches!(last.kind, EventKind::Start(_))
                    || matches!(event.kind, EventKind::Steal { .. })
            });
            if begins_step {
                positions.push(end);
            }
            (last_move, end) = (Some(event), cursor);
        } else if last_move.is_some_and(|last| last.time == event.time)
            && !matches!(event.kind, EventKind::FailedSteals(_))
        {
            end = cursor;
        }
    }
    positions.push(events.len() as Cursor);
    positions
}
