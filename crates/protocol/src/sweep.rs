//! Many simulations, for a chart.

use models::simulate::Policy;
use models::statistics::Spread;
use serde::{Deserialize, Serialize};

use crate::{Setup, Slider, Totals};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedupRequest {
    pub setup: Setup,
    /// The sweep goes from one worker to this many.
    pub most_workers: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedupSweep {
    /// The bounds follow from these, by `models::laws`.
    pub totals: Totals,
    /// The size that was swept: every slider with its value, `GRAIN` included.
    pub sliders: Vec<Slider>,
    pub policy: Policy,
    /// Whether it is of the timed size, to set beside real runs.
    pub is_prediction: bool,
    /// Fewer for a large graph, and none for one past the limit.
    pub points: Vec<SpeedupPoint>,
    /// How many seeds each point has.
    pub seeds: u32,
    /// Why there are no points, or why the totals are not those of a whole run.
    pub notice: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedupPoint {
    pub workers: u32,
    pub speedup: Spread,
    pub steals: Spread,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrainSweep {
    pub workers: u32,
    pub policy: Policy,
    /// By rising grain, leaving out any whose graph is too large. Times are always in operations,
    /// because under unit cost a chunk takes the same time however long it is.
    pub points: Vec<GrainPoint>,
    pub seeds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrainPoint {
    pub grain: u64,
    pub work: u64,
    pub span: u64,
    /// T_P.
    pub time: Spread,
    pub steals: Spread,
}
