//! What the tools say about a program: its races, its scalability, and its IR.

use models::StrandId;
use models::graph::Place;
use models::layout::NodeId;
use serde::{Deserialize, Serialize};

use crate::{Ending, Program, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceReport {
    /// One for each pair of lines, in the order in which a serial run meets them.
    pub races: Vec<Race>,
    /// With any memory fault. The races are those of the part that ran.
    pub ending: Ending,
    /// False if a limit was reached, so that there may be more.
    pub is_complete: bool,
    /// Whether the run ended, with a graph small enough to show a race's other order.
    pub can_be_drawn: bool,
    /// How many loads, stores and copies were checked.
    pub accesses: u64,
    /// What the run printed. Its reducers had new views in every continuation, as if all were stolen.
    pub output: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    /// In serial order.
    pub first: Access,
    pub second: Access,
    /// What they share, to go inside a sentence. Names are in backticks.
    pub variable: String,
    /// Where that was declared or allocated.
    pub declared: Option<Place>,
    /// Which bytes of it the second access touches, and how many it has.
    pub offset: u32,
    pub size: u32,
    pub variable_size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    pub is_write: bool,
    pub place: Place,
    /// In the graph of the whole program at grain 1.
    pub strand: StrandId,
    pub holds_lock: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherOrderRequest {
    pub program: Program,
    /// Indexes the races of its [`RaceReport`].
    pub race: u32,
    pub view: View,
}

/// Where a race's accesses are, in a drawing that runs the second before the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reversal {
    pub first: Moment,
    pub second: Moment,
}

/// A strand's node, and the step in which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub node: NodeId,
    pub step: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScalabilityRequest {
    pub program: Program,
    /// It matters only to loops that have OpenCilk's default grain.
    pub workers: u32,
}

/// All in operations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scalability {
    /// One for each `wsp_dump`, and then the whole program with no tag, as Cilkscale lists them.
    pub regions: Vec<Region>,
    /// Within the marked region, if there is one. In order of file and line.
    pub lines: Vec<LineShare>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub tag: String,
    pub work: u64,
    pub span: u64,
    pub burdened_span: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineShare {
    pub place: Place,
    pub work: u64,
    pub span: u64,
}

/// The IR of the program's own functions at one point of compilation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IrStage {
    pub title: String,
    pub description: String,
    pub lines: Vec<IrLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IrLine {
    pub text: String,
    pub place: Option<Place>,
    /// It starts, ends or waits for a task.
    pub is_fork_join: bool,
    pub change: Change,
}

/// Since the stage before. A line that was removed is listed where it stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Kept,
    Added,
    Removed,
}

impl Access {
    pub fn kind(&self) -> &'static str {
        if self.is_write { "write" } else { "read" }
    }
}
