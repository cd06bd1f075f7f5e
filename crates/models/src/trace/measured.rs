use serde::{Deserialize, Serialize};

use super::{Trace, TraceError};
use crate::graph::Graph;
use crate::{StrandId, WorkerId};

/// One strand of a real run. Times are nanoseconds from any origin that the workers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasuredStrand {
    pub strand: StrandId,
    pub worker: WorkerId,
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasuredSteal {
    pub thief: WorkerId,
    pub victim: WorkerId,
    pub time: u64,
}

impl Trace {
    /// List each worker's strands in the order that it ran them, since a coarse clock gives ties.
    pub fn from_measurement(
        _graph: &Graph,
        _workers: u32,
        _strands: &[MeasuredStrand],
        _steals: &[MeasuredSteal],
    ) -> Result<Trace, TraceError> {
        todo!()
    }
}
