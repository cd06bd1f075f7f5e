//! What each worker is doing at one moment: its strand, call stack and deque.

use super::deque::DequeHistory;
use super::index::Cursor;
use super::{Activity, DequeView, Player, StackEntry, StrandView, WorkerView};
use crate::StrandId;
use crate::graph::{Beginning, ForkJoin};
use crate::simulate::Policy;
use crate::trace::EventKind;

const SHOWN_FRAMES: usize = 8;
/// A longer deque shows half this many entries at each end.
const SHOWN_ENTRIES: u32 = 8;

impl Activity {
    /// What a worker does after this event, until the next that changes its activity.
    pub(super) fn after(kind: EventKind) -> Activity {
        match kind {
            EventKind::Start(_) => Activity::Working,
            EventKind::Search => Activity::Stealing,
            EventKind::Wait(_) => Activity::Waiting,
            _ => Activity::Idle,
        }
    }
}

impl Player {
    pub(super) fn worker_view(&self, worker: usize, cursor: Cursor) -> WorkerView {
        let changes = &self.index.changes[worker];
        let latest = changes[..changes.partition_point(|&from| from <= cursor)].last();
        let kind = latest.map_or(EventKind::Idle, |&from| self.event_before(from).kind);
        let activity = Activity::after(kind);
        // The strand that it runs, or the one that it waits to run.
        let strand = kind.strand().filter(|_| activity != Activity::Idle);
        let running = strand.filter(|_| activity == Activity::Working);
        let running = running.map(|strand| self.strand_view(strand));

        let program = self.graph.fork_join();
        let stack = program.zip(strand).map(|(program, at)| self.stack(program, worker, at));
        let (stack, hidden_frames) = stack.unwrap_or_default();
        let policy = self.trace.policy;
        let status = match (activity, &running, stack.last()) {
            (_, Some(running), _) => running.label.clone(),
            (Activity::Waiting, _, Some(frame)) => format!("waiting in {}", frame.label),
            (Activity::Stealing, ..) if policy.has_deques() => "stealing".to_owned(),
            (Activity::Stealing, ..) if policy == Policy::SharedQueue => "at the queue".to_owned(),
            (Activity::Stealing, ..) => "at the counter".to_owned(),
            _ => "idle".to_owned(),
        };
        let deque =
            policy.has_deques().then(|| self.deque_view(&self.index.deques[worker], cursor));
        WorkerView { activity, status, running, stack, hidden_frames, deque }
    }

    pub(super) fn deque_view(&self, deque: &DequeHistory, cursor: Cursor) -> DequeView {
        let entries = |slots: std::ops::Range<u32>| {
            slots.map(|slot| self.strand_view(deque.entry_at(cursor, slot))).collect()
        };
        let slots = deque.slots_at(cursor);
        let hidden = (slots.end - slots.start).saturating_sub(SHOWN_ENTRIES);
        let head_end = if hidden == 0 { slots.end } else { slots.start + SHOWN_ENTRIES / 2 };
        let (head, tail) = (slots.start..head_end, head_end + hidden..slots.end);
        DequeView { head: entries(head), hidden, tail: entries(tail) }
    }

    fn strand_view(&self, strand: StrandId) -> StrandView {
        let label = match self.graph.fork_join() {
            Some(program) if program.chunk_at(strand).is_none() => {
                let frame = program.frame_label(program.strand(strand).frame);
                match program.strand(strand).beginning {
                    Beginning::Entry => frame,
                    Beginning::Continuation { .. } => format!("rest of {frame}"),
                    Beginning::Join { .. } => format!("{frame} after sync"),
                }
            }
            _ => self.graph.name(strand),
        };
        let (node, lines) = (self.scene.node_of(strand), self.graph.lines(strand));
        StrandView { strand, node, label, lines }
    }

    /// The innermost frames round a strand, and how many more there are.
    fn stack(&self, program: &ForkJoin, worker: usize, strand: StrandId) -> (Vec<StackEntry>, u32) {
        let innermost = program.strand(strand).frame;
        let outwards = std::iter::successors(Some(innermost), |&id| {
            (id != 0).then(|| program.frame(id).parent)
        });
        let entry = |id| {
            let frame = program.frame(id);
            let began_on = self.index.strands[frame.first_strand as usize].worker;
            let (label, inherited) = (program.frame_label(id), began_on as usize != worker);
            StackEntry { frame: id, label, spawned: frame.spawned, inherited }
        };
        let mut stack: Vec<StackEntry> = outwards.take(SHOWN_FRAMES).map(entry).collect();
        stack.reverse();
        let hidden = program.frame(innermost).depth + 1 - stack.len() as u32;
        (stack, hidden)
    }
}
