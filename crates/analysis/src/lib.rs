//! Turns a run's events into totals, a task graph and, for a traced run, a measured trace.
//!
//! An [`Analyser`] takes events in serial order. Its totals need memory only for the depth of the
//! calls, so a run may be of any length; the graph is kept up to [`models::MAX_STRANDS`]. Events
//! come out of the program's own memory, so no sequence of them may cause a panic.

mod accesses;
mod analyser;
pub mod check;
mod log;
mod measured;
mod profile;
pub mod recording;
mod region;
mod tally;
mod timings;
mod totals;

pub use accesses::{AccessReader, Touch};
pub use analyser::{Analyser, Analysis, Surroundings};
pub use log::{known_place, place};
pub use measured::{Measurement, RecordingError, measure};
pub use profile::{LineShare, Profile, Profiler};
pub use recording::Recording;
pub use totals::{BURDEN, Measure, Totals, UNIT_BURDEN};
