//! Requests and replies between page and engine.
//!
//! A request holds all that its answer depends on. The engine is then only a cache: any number of
//! figures can share it, and restarting it loses nothing. The page links this crate, so it must
//! never depend on the compiler or the host.

mod build;
pub mod cache;
pub mod course;
pub mod graph_file;
pub mod inspection;
pub mod mapping;
mod picture;
mod report;
pub mod roofline;
pub mod run;
mod self_test;
mod setup;
mod sweep;
mod text;
pub mod timings;
mod topic;

use std::fmt;

use models::costs::Anchor;
use models::player::{Frame, Timeline};
use serde::{Deserialize, Serialize};

pub use build::{Build, BuildRequest, Flavour, LoopSchedule};
pub use picture::{
    Drawing, FrameRequest, MeasuredRequest, Picture, PictureId, PictureRequest, Position, SceneId,
    TimelineRequest, Totals, View, step_at,
};
pub use report::{Diagnostic, Ending, Execution, Grain, Report, Severity, Slider};
pub use self_test::{Answer, AnswerKind, GradeRequest, Question, QuestionsRequest, Verdict};
pub use setup::{Overheads, Program, Schedule, Setup, Size, SourceFile, Subject, TaskGraph};
pub use sweep::{GrainPoint, GrainSweep, SpeedupPoint, SpeedupRequest, SpeedupSweep};
pub use text::{Attachment, Text};
pub use topic::TopicState;

/// Each is answered by the [`Reply`] of the same name, or by [`Reply::Failed`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Compile, analyse, simulate and lay out.
    Picture(PictureRequest),
    /// The picture of a real run.
    Measured(MeasuredRequest),
    /// Likewise for a task graph. The reply is [`Reply::Measured`].
    MeasuredGraph(graph_file::MeasuredGraphRequest),
    EditGraph(graph_file::EditRequest),
    /// A picture's graph or trace, as the text of a file.
    Export(graph_file::ExportRequest),
    Frame(FrameRequest),
    Timeline(TimelineRequest),
    /// Speedup against P. The schedule's own number of workers is ignored.
    Speedup(SpeedupRequest),
    /// The same at [`Size::Large`] and under operations cost, to set beside measured times.
    /// Spawns and steals cost what the anchor says.
    Prediction(SpeedupRequest, Anchor),
    /// Time against grain.
    Grain(Setup),
    /// The same at the timed size and at these rising grains, to set beside measured times.
    /// The reply is [`Reply::Grain`].
    TimedGrains(Setup, Vec<u64>),
    Questions(QuestionsRequest),
    Grade(GradeRequest),
    /// Amdahl's law, fitted to a table of timings.
    Fit(timings::FitRequest),
    /// One variant of a chapter's exercise.
    Pose(course::PoseRequest),
    Check(course::CheckRequest),
    /// Hits and misses, for a program or a trace.
    Cache(cache::CacheSetup),
    CacheFrame(cache::CacheFrameRequest),
    /// The first level's misses against its size, on one worker.
    MissCurve(cache::CacheSetup),
    /// Programs' operations and bytes, for their Roofline points.
    Workloads(roofline::WorkloadRequest),
    /// Determinacy races and memory faults.
    Races(Program),
    /// The picture of a schedule in which a race goes the other way.
    OtherOrder(inspection::OtherOrderRequest),
    Scalability(inspection::ScalabilityRequest),
    Ir(Program),
    /// What the mapping lab needs to know of a program.
    Description(Program),
    /// The mapping lab's experiment, on the real units. Only the engine can answer it.
    Trial(mapping::TrialRequest),
    /// WebAssembly for a real run.
    Build(BuildRequest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Picture(Box<Picture>),
    Measured(Box<Picture>),
    EditGraph(graph_file::Edited),
    Export(Text),
    Frame(Box<Frame>),
    Timeline(Timeline),
    Speedup(SpeedupSweep),
    Prediction(SpeedupSweep),
    Grain(GrainSweep),
    Questions(Vec<Question>),
    Grade(Verdict),
    Fit(Box<timings::FitReport>),
    Pose(Box<course::Problem>),
    Check(course::Assessment),
    Cache(Box<cache::CacheReport>),
    CacheFrame(Box<models::cache::Frame>),
    MissCurve(Vec<models::cache::CurvePoint>),
    Workloads(Vec<roofline::Workload>),
    Races(inspection::RaceReport),
    OtherOrder(Box<Picture>),
    Scalability(inspection::Scalability),
    Ir(Vec<inspection::IrStage>),
    Description(models::mapping::Task),
    Trial(Box<models::mapping::trial::TrialReport>),
    Build(Build),
    Failed(Failure),
}

/// For one figure, a newer request on a channel makes the older ones pointless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Channel {
    Picture,
    Measured,
    EditGraph,
    Export,
    Frame,
    Timeline,
    Speedup,
    Prediction,
    Grain,
    Questions,
    Grade,
    Fit,
    Pose,
    Check,
    Cache,
    CacheFrame,
    MissCurve,
    Workloads,
    Races,
    Scalability,
    Ir,
    Description,
    Trial,
    Build,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// The request was stopped before it had anything to show.
    Stopped,
    /// The engine no longer holds that picture. Asking for it again gives the same id.
    Forgotten,
    /// Why not, as a sentence for the reader.
    Refused(String),
}

/// How far a slow request has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// The program is running, and nobody knows for how long.
    Analysing { operations: u64 },
    /// Points of a sweep.
    Sweeping { done: u32, total: u32 },
}

impl Request {
    /// It stands here so that its code is optimised for size, as this crate is.
    pub fn from_bytes(bytes: &[u8]) -> postcard::Result<Request> {
        postcard::from_bytes(bytes)
    }

    pub fn channel(&self) -> Channel {
        match self {
            Request::Picture(_) | Request::OtherOrder(_) => Channel::Picture,
            Request::Measured(_) | Request::MeasuredGraph(_) => Channel::Measured,
            Request::EditGraph(_) => Channel::EditGraph,
            Request::Export(_) => Channel::Export,
            Request::Frame(_) => Channel::Frame,
            Request::Timeline(_) => Channel::Timeline,
            Request::Speedup(_) => Channel::Speedup,
            Request::Prediction(..) => Channel::Prediction,
            Request::Grain(_) | Request::TimedGrains(..) => Channel::Grain,
            Request::Questions(_) => Channel::Questions,
            Request::Grade(_) => Channel::Grade,
            Request::Fit(_) => Channel::Fit,
            Request::Pose(_) => Channel::Pose,
            Request::Check(_) => Channel::Check,
            Request::Cache(_) => Channel::Cache,
            Request::CacheFrame(_) => Channel::CacheFrame,
            Request::MissCurve(_) => Channel::MissCurve,
            Request::Workloads(_) => Channel::Workloads,
            Request::Races(_) => Channel::Races,
            Request::Scalability(_) => Channel::Scalability,
            Request::Ir(_) => Channel::Ir,
            Request::Description(_) => Channel::Description,
            Request::Trial(_) => Channel::Trial,
            Request::Build(_) => Channel::Build,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Failure::Stopped => "Stopped.",
            Failure::Forgotten => "The engine no longer holds this picture.",
            Failure::Refused(reason) => reason,
        })
    }
}

impl std::error::Error for Failure {}
