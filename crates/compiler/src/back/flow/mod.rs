//! Facts about control and data flow. Nothing here changes the IR, and nothing recurses.

mod calls;
mod graph;
mod liveness;
mod loops;

pub use calls::CallGraph;
pub use graph::{Graph, reachable};
pub use liveness::Liveness;
pub use loops::{Loop, Loops, definitions};
