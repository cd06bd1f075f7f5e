//! All that the page draws at one position of a trace.

use serde::{Deserialize, Serialize};

use crate::graph::{FrameId, Lines};
use crate::layout::NodeId;
use crate::{Provenance, StrandId, WorkerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// From 0, before anything runs, to `last_position`.
    pub position: u32,
    pub last_position: u32,
    pub previous_steal: Option<u32>,
    pub next_steal: Option<u32>,
    pub time: u64,
    pub provenance: Provenance,
    pub narration: String,
    /// The worker that acts in this step.
    pub actor: Option<WorkerId>,
    /// One for each of the scene's nodes.
    pub nodes: Vec<NodeView>,
    pub workers: Vec<WorkerView>,
    pub shared_queue: Option<DequeView>,
    pub steals_so_far: u32,
    /// The latest steals, oldest first. This step's, if any, is the last.
    pub recent_steals: Vec<Steal>,
    /// The steal in this step.
    pub steal: Option<Steal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeView {
    pub state: NodeState,
    /// Who runs it or ran it. In a fold: one who runs in it, or else the last who did.
    pub worker: Option<WorkerId>,
    /// The share of a fold's work that is done. For one strand, 0 or 1.
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NodeState {
    Waiting,
    Ready,
    Running,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    Working,
    /// Looking for work, or queuing for the shared queue or counter.
    Stealing,
    /// At a sync, for children that others run.
    Waiting,
    Idle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkerView {
    pub activity: Activity,
    /// A few words: "fib(3)", "stealing", "waiting in fib(4)", "idle".
    pub status: String,
    pub running: Option<StrandView>,
    /// The innermost frames, outermost first.
    pub stack: Vec<StackEntry>,
    /// How many outer frames `stack` leaves out.
    pub hidden_frames: u32,
    /// `None` under a policy without deques.
    pub deque: Option<DequeView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrandView {
    /// The same in a deque and once it runs, so it can key an element that glides.
    pub strand: StrandId,
    pub node: NodeId,
    /// Short, such as "fib(3)" or "rest of fib(3)".
    pub label: String,
    pub lines: Option<Lines>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackEntry {
    pub frame: FrameId,
    pub label: String,
    pub spawned: bool,
    /// Another worker began this frame.
    pub inherited: bool,
}

/// From head to tail: `head`, then `hidden` entries, then `tail`. A short deque is all in `head`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DequeView {
    pub head: Vec<StrandView>,
    pub hidden: u32,
    pub tail: Vec<StrandView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steal {
    pub position: u32,
    pub time: u64,
    pub thief: WorkerId,
    pub victim: WorkerId,
    pub strand: StrandId,
    /// The node that made the stolen strand ready.
    pub from_node: NodeId,
    /// The node of the stolen strand.
    pub node: NodeId,
}

impl DequeView {
    pub fn entry_count(&self) -> u32 {
        (self.head.len() + self.tail.len()) as u32 + self.hidden
    }
}
