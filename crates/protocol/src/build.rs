//! Compiling for a real run.

use serde::{Deserialize, Serialize};

use crate::{Program, Slider};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildRequest {
    pub program: Program,
    pub flavours: Vec<Flavour>,
    /// For the parallel flavour.
    pub loops: LoopSchedule,
}

/// How real workers share out a `cilk_for`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LoopSchedule {
    #[default]
    Stealing,
    /// One block for each worker.
    Static,
    /// Chunks of the grain's size, dealt in turn.
    Cyclic,
    /// The same chunks, each taken from a shared counter.
    Chunked,
}

impl BuildRequest {
    pub fn new(program: Program, flavours: Vec<Flavour>) -> BuildRequest {
        BuildRequest { program, flavours, loops: LoopSchedule::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flavour {
    /// The keywords elided.
    Serial,
    Parallel,
    /// Parallel, and recorded.
    Traced,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// For each flavour asked for, the postcard of a `compiler::abi::Image`.
    pub images: Vec<Vec<u8>>,
    /// Run it with these: the request's, or those that its picture assumed.
    pub arguments: Vec<String>,
    /// The size that was built: every slider with its value, `GRAIN` included.
    pub sliders: Vec<Slider>,
}
