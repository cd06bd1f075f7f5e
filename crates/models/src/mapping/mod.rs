//! Mapping tasks onto unlike units, after the ATVOSS method.
//!
//! A [`Platform`] describes units and a [`Task`] describes work, each knowing nothing of the other.
//! [`cost`] sets the two together and [`choice`] ranks the results. [`runtime`] decides again as
//! shapes change, and [`experiment`] plays a [`stream`] on a device: a simulated one, or in a
//! [`trial`] a real one. Times are in seconds throughout.

mod analysed;
pub mod choice;
pub mod cost;
pub mod experiment;
mod facts;
mod platform;
pub mod runtime;
mod scenario;
pub mod simulated;
pub mod stream;
mod stride;
mod task;
pub mod text;
mod topic;
pub mod trial;

pub use analysed::count_syncs;
pub use facts::facts;
pub use platform::{MOST_UNITS, Placement, Platform, Unit, UnitSet};
pub use scenario::Scenario;
pub use stride::StrideMeter;
pub use task::{DESCRIBED_ITEMS, MOST_TASKS, Shape, Task};
pub use topic::{MECHANISMS, TOPIC};
