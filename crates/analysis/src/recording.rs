//! What the workers of a traced run wrote down.

use compiler::abi::Event;
use serde::{Deserialize, Serialize};

/// A traced run. Every time in it is in nanoseconds, on one clock for all workers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// How many workers took part, even if some never got any work.
    pub workers: u32,
    /// Segment 0 is the root, which starts in `main`.
    pub segments: Vec<Segment>,
}

/// What one worker ran, from the start of the program or from a steal.
///
/// A thief's segment starts in the continuation. It ends with a `TICK` when it reaches the sync,
/// or with `CHILD_END` and a splice if it was robbed in turn. Its operation counts start from 0,
/// and leave out what the worker did for other segments meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub worker: u32,
    /// `None` for the root.
    pub steal: Option<Steal>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steal {
    pub victim: u32,
    pub time: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// An event, and when it happened.
    Event(Event, u64),
    /// Follows a `CHILD_END` whose continuation was stolen, and names the thief's segment. If this
    /// segment owns the frame, its next event is the `SYNC`, once the join is over.
    Splice(u32),
}
