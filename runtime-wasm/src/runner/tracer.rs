//! One worker's share of a recording.

use analysis::recording::{Entry, Segment, Steal};
use compiler::abi::Event;

use super::pace::ends_strand;

#[derive(Default)]
pub struct Tracer {
    /// The segments that the worker is in; all but the last wait at a sync.
    open: Vec<Open>,
    /// With their numbers.
    pub finished: Vec<(u32, Segment)>,
}

struct Open {
    number: u32,
    segment: Segment,
    /// The count of operations at the end of the last strand.
    operations: u64,
}

impl Tracer {
    pub fn open(&mut self, number: u32, worker: u32, steal: Option<Steal>) {
        let segment = Segment { worker, steal, entries: Vec::new() };
        self.open.push(Open { number, segment, operations: 0 });
    }

    pub fn close(&mut self) {
        self.finished.extend(self.open.pop().map(|open| (open.number, open.segment)));
    }

    /// The operations of the strand that this event ends, if it ends one of this worker's.
    pub fn strand_before(&mut self, event: Event) -> Option<u64> {
        let open = self.open.last_mut().filter(|_| ends_strand(event))?;
        let operations =
            event.large.saturating_sub(std::mem::replace(&mut open.operations, event.large));
        // After a splice, the strand before the sync was the thief's.
        let was_stolen = matches!(open.segment.entries.last(), Some(Entry::Splice(_)));
        (!was_stolen).then_some(operations)
    }

    pub fn add(&mut self, entry: Entry) {
        if let Some(open) = self.open.last_mut() {
            open.segment.entries.push(entry);
        }
    }
}
