//! Bounded pictures of a whole trace.

use serde::{Deserialize, Serialize};

use super::{Activity, Steal};
use crate::Provenance;
use crate::graph::CostUnit;
use crate::layout::NodeId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub provenance: Provenance,
    /// Of the graph's costs, and so of simulated times.
    pub unit: CostUnit,
    pub makespan: u64,
    pub last_position: u32,
    pub steals: u32,
    pub timeline: Timeline,
    /// Busy workers over time.
    pub busy: Profile,
    pub totals: Vec<WorkerTotals>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub start: u64,
    pub end: u64,
    /// One for each worker.
    pub rows: Vec<Row>,
    /// Thinned evenly when there are too many to draw.
    pub steals: Vec<Steal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Row {
    Segments(Vec<Segment>),
    /// Equal slices of the timeline.
    Bins(Vec<Bin>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub start: u64,
    pub end: u64,
    pub activity: Activity,
    /// What the worker runs, when it is working.
    pub node: Option<NodeId>,
}

/// Shares of a slice of time. The rest of it is idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub working: f32,
    pub stealing: f32,
    pub waiting: f32,
}

/// A step function: each level holds from its time to the next one's, and the last until `end`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Pairs of time and running strands. In a long run they are means over equal slices.
    pub levels: Vec<(f64, f64)>,
    pub end: f64,
}

/// The four times add up to the makespan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkerTotals {
    pub working: u64,
    pub stealing: u64,
    pub waiting: u64,
    pub idle: u64,
    pub strands: u32,
    pub steals: u32,
    /// Not recorded in a measured run.
    pub failed_steals: u64,
}
