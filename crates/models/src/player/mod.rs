//! Replays a trace. A [`Frame`] is a pure function of graph, trace, scene and position.

mod frame;
mod summary;

use std::sync::Arc;

use crate::graph::Graph;
use crate::layout::Scene;
use crate::trace::Trace;
pub use frame::{
    Activity, DequeView, Frame, NodeState, NodeView, StackEntry, Steal, StrandView, WorkerView,
};
pub use summary::{Bin, Profile, Row, Segment, Summary, Timeline, WorkerTotals};

/// Indexes over a trace, built once in linear time, which make any position as quick as any other.
pub struct Player {}

/// Running strands over time, if every strand started as soon as it was ready.
pub fn unlimited_profile(_graph: &Graph) -> Profile {
    todo!()
}

impl Player {
    /// The trace must be valid for the graph, and the scene a layout of it.
    pub fn new(_graph: Arc<Graph>, _trace: Arc<Trace>, _scene: &Scene) -> Player {
        todo!()
    }
    /// Follows a new layout of the same graph. Positions keep their meaning.
    pub fn set_scene(&mut self, _scene: &Scene) {
        todo!()
    }
    pub fn last_position(&self) -> u32 {
        todo!()
    }
    /// A position past the end shows the end.
    pub fn frame(&self, _position: u32) -> Frame {
        todo!()
    }
    pub fn next_steal(&self, _position: u32) -> Option<u32> {
        todo!()
    }
    pub fn previous_steal(&self, _position: u32) -> Option<u32> {
        todo!()
    }
    /// The last position whose time is not after this one.
    pub fn position_at(&self, _time: u64) -> u32 {
        todo!()
    }
    pub fn time_at(&self, _position: u32) -> u64 {
        todo!()
    }
    pub fn summary(&self) -> Summary {
        todo!()
    }
    /// The timeline between two times, for zooming in.
    pub fn timeline(&self, _start: u64, _end: u64) -> Timeline {
        todo!()
    }
}
