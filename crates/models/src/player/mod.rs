//! Replays a trace. A [`Frame`] is a pure function of graph, trace, scene and position.
//!
//! A position counts steps. A step is one worker's move from one strand to the next, or one steal.

mod deque;
mod frame;
mod index;
mod narration;
mod nodes;
mod profile;
mod reducer_views;
mod summary;
mod timeline;
mod workers;

use std::sync::Arc;

use crate::StrandId;
use crate::graph::Graph;
use crate::layout::Scene;
use crate::simulate::Policy;
use crate::trace::{Event, EventKind, Trace};
pub use frame::{
    Activity, DequeView, Frame, NodeState, NodeView, StackEntry, Steal, StrandView, WorkerView,
};
use index::{Cursor, Index};
use nodes::SceneIndex;
pub use profile::unlimited_profile;
pub use reducer_views::{ReducerView, reducer_views};
pub use summary::{Bin, Profile, Row, Segment, Summary, Timeline, WorkerTotals};

const RECENT_STEALS: usize = 64;

/// Indexes over a trace, built once, which make any position as quick as any other.
pub struct Player {
    graph: Arc<Graph>,
    trace: Arc<Trace>,
    index: Index,
    scene: SceneIndex,
    is_cut_short: bool,
}

impl Player {
    /// The trace must be valid for the graph, and the scene a layout of it.
    pub fn new(graph: Arc<Graph>, trace: Arc<Trace>, scene: &Scene) -> Player {
        let index = Index::new(&graph, &trace);
        let scene = SceneIndex::new(&graph, &trace, &index, scene);
        Player { graph, trace, index, scene, is_cut_short: false }
    }

    /// Says whether the graph is of a program that a stop or a fault kept from its end.
    pub fn cut_short(self, is_cut_short: bool) -> Player {
        Player { is_cut_short, ..self }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn last_position(&self) -> u32 {
        self.index.positions.len() as u32 - 1
    }

    /// A position past the end shows the end.
    pub fn frame(&self, position: u32) -> Frame {
        let position = position.min(self.last_position());
        let cursor = self.index.positions[position as usize];
        let step_start = self.index.positions[position.saturating_sub(1) as usize];
        let step = narration::Step::of(&self.trace.events[step_start as usize..cursor as usize]);

        let workers: Vec<WorkerView> =
            (0..self.trace.workers as usize).map(|id| self.worker_view(id, cursor)).collect();
        let steals_so_far = self.index.steals.partition_point(|&(at, _)| at <= position);
        let recent = steals_so_far.saturating_sub(RECENT_STEALS)..steals_so_far;
        let recent_steals: Vec<Steal> = recent.map(|number| self.steal(number)).collect();
        let has_queue = self.trace.policy == Policy::SharedQueue;
        Frame {
            position,
            last_position: self.last_position(),
            previous_steal: self.previous_steal(position),
            next_steal: self.next_steal(position),
            time: self.time_of(cursor),
            provenance: self.trace.provenance,
            narration: narration::narrate(self, &step, position == self.last_position()),
            actor: step.actor,
            nodes: self.node_views(cursor, &workers),
            workers,
            shared_queue: has_queue.then(|| self.deque_view(&self.index.shared_queue, cursor)),
            steals_so_far: steals_so_far as u32,
            steal: recent_steals.last().copied().filter(|steal| steal.position == position),
            recent_steals,
        }
    }

    pub fn next_steal(&self, position: u32) -> Option<u32> {
        let steals = &self.index.steals;
        steals.get(steals.partition_point(|&(at, _)| at <= position)).map(|&(at, _)| at)
    }

    pub fn previous_steal(&self, position: u32) -> Option<u32> {
        let steals = &self.index.steals;
        steals[..steals.partition_point(|&(at, _)| at < position)].last().map(|&(at, _)| at)
    }

    /// The step in which this strand starts.
    pub fn start_of(&self, strand: StrandId) -> Option<u32> {
        let index = self.trace.events.iter().position(|it| it.kind == EventKind::Start(strand))?;
        Some(self.index.positions.partition_point(|&cursor| cursor as usize <= index) as u32)
    }

    /// The last position whose time is not after this one.
    pub fn position_at(&self, time: u64) -> u32 {
        self.index.positions.partition_point(|&cursor| self.time_of(cursor) <= time) as u32 - 1
    }

    pub fn time_at(&self, position: u32) -> u64 {
        self.time_of(self.index.positions[position.min(self.last_position()) as usize])
    }

    fn time_of(&self, cursor: Cursor) -> u64 {
        if cursor == 0 { 0 } else { self.event_before(cursor).time }
    }

    fn event_before(&self, cursor: Cursor) -> Event {
        self.trace.events[cursor as usize - 1]
    }

    fn steal(&self, number: usize) -> Steal {
        let (position, cursor) = self.index.steals[number];
        let Event { time, worker: thief, kind } = self.event_before(cursor);
        let EventKind::Steal { victim, strand } = kind else { unreachable!("it indexes steals") };
        let ready_at = self.index.strands[strand as usize].ready;
        let enabler = (ready_at > 0).then(|| self.event_before(ready_at).kind.strand()).flatten();
        let from_node = self.scene.node_of(enabler.unwrap_or(strand));
        Steal { position, time, thief, victim, strand, from_node, node: self.scene.node_of(strand) }
    }
}
