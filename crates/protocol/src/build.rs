//! Compiling for a real run.

use serde::{Deserialize, Serialize};

use crate::{Program, Slider};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildRequest {
    pub program: Program,
    pub flavours: Vec<Flavour>,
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
