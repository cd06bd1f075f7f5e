//! Times programs on real workers: warmed up, taking turns, with every sample kept and shown.
//!
//! [`time`] measures, a [`Job`] gives any sequence of measurements progress and Stop, and
//! [`TimingPanel`] is the two together with a table of the results.

mod caveats;
mod conditions;
mod job;
mod panel;
mod samples;
mod timed;
mod trial;

pub use caveats::{SHORTEST_USEFUL_MILLISECONDS, caveats};
pub use job::{Job, Tick};
pub use panel::{Stopwatch, TimingPanel, caveat_list};
pub use samples::sample_table;
pub use timed::{Contender, Sample, Timed};
pub use trial::{REPEATS, build, ended_well, time, time_by_rounds};
