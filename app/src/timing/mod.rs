//! Times programs on real workers: warmed up, taking turns, with every sample kept and shown.
//!
//! [`time`] measures, a [`Job`] gives any sequence of measurements progress and Stop, and
//! [`TimingPanel`] is the two together with a table of the results.

mod calibration;
mod caveats;
mod conditions;
mod grains;
mod job;
mod panel;
mod samples;
mod timed;
mod trial;

pub use calibration::{calibrate, calibrate_spawns};
pub use caveats::{SHORTEST_USEFUL_MILLISECONDS, caveats};
pub use conditions::HiddenWatch;
pub use grains::scout_grains;
pub use job::{Job, Tick};
pub use panel::{Stopwatch, TimingPanel, caveat_list};
pub use samples::{sample_table, samples_button};
pub use timed::{Contender, Sample, Timed, real_loops, simulated_twin};
pub use trial::{REPEATS, build, ended_well, time, time_by_rounds};
