//! Pure, seeded models of parallel execution. Nothing here knows a clock, a DOM or a compiler.
//!
//! A [`graph::Graph`] is scheduled by [`simulate`], or run for real; either gives a
//! [`trace::Trace`]. [`layout`] turns the graph into a bounded scene, and [`player`] turns the three
//! into what the page draws at one position.

pub mod banks;
pub mod cache;
pub mod costs;
pub mod dispatch;
pub mod fit;
pub mod game;
pub mod gap;
pub mod graph;
pub mod knobs;
pub mod laws;
pub mod layout;
pub mod machine;
pub mod mapping;
pub mod network;
pub mod pipeline;
pub mod player;
pub mod rayon;
pub mod roofline;
pub mod simulate;
pub mod statistics;
pub mod topics;
pub mod trace;
pub mod words;

use serde::{Deserialize, Serialize};

/// The most strands or tasks that a graph may have.
pub const MAX_STRANDS: usize = 1_000_000;
/// The most workers that a trace may have.
pub const MAX_WORKERS: u32 = 256;
/// Where the Workers slider, a sweep and a chart's axis end, unless more are asked for.
pub const SLIDER_WORKERS: u32 = 64;

/// Indexes a graph's strands, or its tasks.
pub type StrandId = u32;
/// Counts from zero.
pub type WorkerId = u16;

/// Where a number came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Provenance {
    /// A formula.
    Model,
    /// The simulator. Times are in the graph's cost units.
    Simulated,
    /// A real run. Times are in nanoseconds.
    Measured,
}

impl Provenance {
    pub fn name(self) -> &'static str {
        match self {
            Provenance::Model => "model",
            Provenance::Simulated => "simulated",
            Provenance::Measured => "measured",
        }
    }
}
