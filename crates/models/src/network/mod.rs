//! Processors that exchange data over a network whose links they must share.
//!
//! An [`Experiment`] writes a program for each processor. [`simulate`] runs those on a [`Network`],
//! event by event, and gives a [`Run`], from which any moment can be drawn. Times are nanoseconds.

mod experiment;
mod lab;
mod layout;
mod program;
mod run;
mod simulate;
mod topology;
mod workloads;

pub use experiment::Experiment;
pub use lab::{TOPIC, facts};
pub use layout::{Layout, Point};
pub use program::{Access, Costs, Means, Operation, Pages, Programs};
pub use run::{Doing, Happening, Leg, Run, Span, Step, Transfer};
pub use simulate::simulate;
pub use topology::{Channel, Network, Topology};
pub use workloads::{Batches, Chain, Matrices, Memory, Pattern, Placement, Sharing, Workload};

/// The most processors that the lab offers.
pub const MOST_PROCESSORS: usize = 32;

pub fn microseconds(nanoseconds: u64) -> f64 {
    nanoseconds as f64 / 1000.0
}
