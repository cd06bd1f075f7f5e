//! A scheduled graph, and the frames that play it.

use std::sync::Arc;

use models::graph::CostModel;
use models::laws;
use models::layout::{FoldId, Scene};
use models::player::{Frame, Profile, Summary};
use models::simulate::Policy;
use models::trace::TraceError;
use serde::{Deserialize, Serialize};

use crate::inspection::Reversal;
use crate::{Program, Report, Setup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PictureRequest {
    pub setup: Setup,
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredRequest {
    /// As it was in the [`crate::BuildRequest`].
    pub program: Program,
    pub cost: CostModel,
    /// From the runner: the postcard of an `analysis::Recording`.
    pub recording: Vec<u8>,
    pub view: View,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub opened: Vec<FoldId>,
    /// A scene that the asker will keep until the reply comes, and so need not be sent again.
    pub known_scene: Option<SceneId>,
    /// Asks for the frame this share of the way through, which saves a [`FrameRequest`].
    pub frame_at: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Empty for a task graph and for a measured run.
    pub report: Report,
    /// `None` if the program does not compile.
    pub totals: Option<Totals>,
    /// `None` if it does not compile, or if a notice says why there is nothing to draw.
    pub drawing: Option<Drawing>,
    /// Sentences for the reader: a limit that was passed, an argument that was assumed.
    pub notices: Vec<String>,
}

/// Counts over the marked region, or over the whole program. They come from the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The unit of `work`, `span` and `burdened_span`.
    pub cost: CostModel,
    pub work: u64,
    pub span: u64,
    pub burdened_span: u64,
    /// The work that nothing can run beside. `None` without a graph to find it in.
    pub serial_work: Option<u64>,
    pub strands: u64,
    pub spawns: u64,
    pub operations: u64,
    /// Not counted in a measured run.
    pub flops: u64,
    pub bytes: u64,
}

/// One run of a graph, simulated or measured as `summary.provenance` says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub id: PictureId,
    pub scene_id: SceneId,
    /// `None` if it is the request's `known_scene`.
    pub scene: Option<Arc<Scene>>,
    /// The one that the request's `frame_at` names.
    pub frame: Option<Arc<Frame>>,
    /// T_P (`makespan`), steals, the number of steps, the timeline and the busy workers.
    pub summary: Summary,
    /// Work over T_P. In a measured run, the mean number of busy workers.
    pub speedup: f64,
    /// Parallelism over time, with a worker for every ready strand.
    pub profile: Profile,
    pub workers: u32,
    pub policy: Policy,
    /// The policies that do not suit this graph, each with the reason.
    pub unsuitable_policies: Vec<(Policy, String)>,
    /// For a measured run, whether its trace is a valid schedule of its graph.
    pub validity: Option<Result<(), TraceError>>,
    /// For the other order of a race.
    pub reversal: Option<Reversal>,
}

/// The same request always gives the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PictureId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SceneId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameRequest {
    pub picture: PictureId,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Position {
    /// A step past the end shows the end.
    Step(u32),
    Time(u64),
    /// The first steal after this step, or else the end.
    NextSteal(u32),
    /// The last steal before this step, or else the start.
    PreviousSteal(u32),
}

/// A part of the timeline, in more detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineRequest {
    pub picture: PictureId,
    pub start: u64,
    pub end: u64,
}

/// The step that lies `share` of the way, from 0 to 1, through a trace.
pub fn step_at(share: f64, last_position: u32) -> u32 {
    (share * f64::from(last_position)).round() as u32
}

impl Totals {
    pub fn parallelism(&self) -> f64 {
        laws::parallelism(self.work as f64, self.span as f64)
    }

    /// Amdahl's s. Without a graph it is span over work, which is never less.
    pub fn serial_fraction(&self) -> f64 {
        self.serial_work.unwrap_or(self.span) as f64 / self.work.max(1) as f64
    }

    pub fn burdened_parallelism(&self) -> f64 {
        laws::parallelism(self.work as f64, self.burdened_span as f64)
    }

    /// FLOP per byte, if the program has any of both.
    pub fn intensity(&self) -> Option<f64> {
        (self.flops > 0 && self.bytes > 0).then(|| self.flops as f64 / self.bytes as f64)
    }
}
