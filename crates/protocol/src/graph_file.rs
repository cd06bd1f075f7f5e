//! A task graph that the reader brought: its edits, its real run, and the files made from a picture.

use models::StrandId;
use serde::{Deserialize, Serialize};

use crate::{PictureId, Setup, Text, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditRequest {
    pub text: Text,
    pub edit: Edit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// It becomes the last task, and waits for this one.
    AddTask(Option<StrandId>),
    RemoveTask(StrandId),
    AddEdge(StrandId, StrandId),
    RemoveEdge(StrandId, StrandId),
    SetCost(StrandId, String),
    Rename(StrandId, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edited {
    /// As DOT.
    pub text: Text,
    pub last_task: StrandId,
}

/// The runner's answer to a [`Setup`] whose subject is a file. The error is a sentence.
pub type GraphRunReply = Result<GraphRun, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphRun {
    /// The postcard of a `Trace`.
    pub trace: Vec<u8>,
    /// How long a task was made to take for each 1 of its cost.
    pub nanoseconds_per_cost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredGraphRequest {
    pub setup: Setup,
    pub run: GraphRun,
    pub view: View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportRequest {
    pub picture: PictureId,
    pub format: ExportFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    /// The whole graph, with no folds.
    Dot,
    ChromeTrace,
}
