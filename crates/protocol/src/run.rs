//! Messages between the page and the runner, which runs programs on real workers.

use models::graph::CostModel;
use serde::{Deserialize, Serialize};

use crate::Execution;

/// The most real workers that a run may have.
pub const MOST_WORKERS: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunRequest {
    /// One of [`crate::Build::images`].
    pub image: Vec<u8>,
    pub arguments: Vec<String>,
    pub stdin: String,
    /// From 1 to [`MOST_WORKERS`]. A serial image always runs on one.
    pub workers: u32,
    /// For timing. A browser runs new code in a slow tier, so an image that the runner has not
    /// run in this way before is first run unmeasured, until it stops getting faster.
    pub warm_up: bool,
    /// Shows thieves every spawn, and not only the oldest few. A traced image always does.
    pub publishes_all: bool,
    /// For a traced image: each strand also waits in proportion to this kind of cost.
    pub slow_motion: Option<CostModel>,
}

/// The error is a sentence for the reader. A program's own fault is an [`Execution`].
pub type RunReply = Result<Run, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub execution: Execution,
    /// The measured time of the marked region, or of the whole program.
    pub milliseconds: f64,
    /// Over the same stretch, one for each worker.
    pub workers: Vec<WorkerTally>,
    /// For [`crate::MeasuredRequest`], if the image was traced and the program ran to its end.
    pub recording: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkerTally {
    pub working_milliseconds: f64,
    /// Awake, and looking for a continuation to steal.
    pub stealing_milliseconds: f64,
    /// Parked.
    pub idle_milliseconds: f64,
    pub steals_tried: u64,
    pub steals: u64,
}

impl WorkerTally {
    pub fn since(self, earlier: WorkerTally) -> WorkerTally {
        WorkerTally {
            working_milliseconds: (self.working_milliseconds - earlier.working_milliseconds)
                .max(0.0),
            stealing_milliseconds: (self.stealing_milliseconds - earlier.stealing_milliseconds)
                .max(0.0),
            idle_milliseconds: (self.idle_milliseconds - earlier.idle_milliseconds).max(0.0),
            steals_tried: self.steals_tried - earlier.steals_tried,
            steals: self.steals - earlier.steals,
        }
    }
}

impl Run {
    pub fn steals(&self) -> u64 {
        self.workers.iter().map(|worker| worker.steals).sum()
    }
}
