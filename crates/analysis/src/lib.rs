//! Turns a run's events into totals, a task graph and, for a traced run, a measured trace.

pub mod recording;

pub use recording::Recording;
