//! The scheduling policies, and the graphs that each suits.

use serde::{Deserialize, Serialize};

use crate::graph::Graph;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Policy {
    /// As in Cilk: the last worker to arrive at a sync continues.
    #[default]
    StealContinuations,
    /// As in Spanlab's runtime: the owner waits at the sync, and helps with descendants.
    StealContinuationsOwnerWaits,
    StealChildren,
    SharedQueue,
    /// Greedy: an idle worker takes the first ready strand of a priority list.
    List,
    StaticLoops,
    CyclicLoops,
    ChunkedLoops,
}

impl Policy {
    pub const ALL: [Policy; 8] = [
        Policy::StealContinuations,
        Policy::StealContinuationsOwnerWaits,
        Policy::StealChildren,
        Policy::SharedQueue,
        Policy::List,
        Policy::StaticLoops,
        Policy::CyclicLoops,
        Policy::ChunkedLoops,
    ];

    /// The policies that can schedule this graph.
    pub fn applicable(graph: &Graph) -> Vec<Policy> {
        Policy::ALL.into_iter().filter(|policy| policy.obstacle(graph).is_none()).collect()
    }

    /// Why this policy cannot schedule the graph, if it cannot.
    pub fn obstacle(self, graph: &Graph) -> Option<&'static str> {
        match self {
            Policy::StealContinuations | Policy::SharedQueue | Policy::List => None,
            Policy::StealContinuationsOwnerWaits | Policy::StealChildren => {
                graph.fork_join().is_none().then_some("this graph has no spawns or syncs")
            }
            Policy::StaticLoops | Policy::CyclicLoops | Policy::ChunkedLoops => {
                let has_loop = graph.fork_join().is_some_and(|program| !program.chunks.is_empty());
                (!has_loop).then_some("there is no cilk_for loop to share out")
            }
        }
    }

    /// The stable name, for links and the command line.
    pub fn key(self) -> &'static str {
        match self {
            Policy::StealContinuations => "steal",
            Policy::StealContinuationsOwnerWaits => "owner-waits",
            Policy::StealChildren => "steal-children",
            Policy::SharedQueue => "queue",
            Policy::List => "list",
            Policy::StaticLoops => "static",
            Policy::CyclicLoops => "cyclic",
            Policy::ChunkedLoops => "chunked",
        }
    }

    pub fn from_key(key: &str) -> Option<Policy> {
        Policy::ALL.into_iter().find(|policy| policy.key() == key)
    }

    pub fn title(self) -> &'static str {
        match self {
            Policy::StealContinuations => "Steal continuations",
            Policy::StealContinuationsOwnerWaits => "Steal continuations, owner waits",
            Policy::StealChildren => "Steal children",
            Policy::SharedQueue => "One shared queue",
            Policy::List => "Greedy list",
            Policy::StaticLoops => "Static blocks",
            Policy::CyclicLoops => "Cyclic chunks",
            Policy::ChunkedLoops => "Chunks from a shared counter",
        }
    }

    /// For where there is no room for the title.
    pub fn short_name(self) -> &'static str {
        match self {
            Policy::StealContinuations => "stealing",
            Policy::StealContinuationsOwnerWaits => "owner waits",
            Policy::StealChildren => "child stealing",
            Policy::SharedQueue => "shared queue",
            Policy::List => "greedy list",
            Policy::StaticLoops => "static blocks",
            Policy::CyclicLoops => "cyclic chunks",
            Policy::ChunkedLoops => "shared counter",
        }
    }

    /// Whether it hands out the chunks of loops, and steals nothing.
    pub fn deals_chunks(self) -> bool {
        matches!(self, Policy::StaticLoops | Policy::CyclicLoops | Policy::ChunkedLoops)
    }

    /// Whether each worker has a deque, from which others steal.
    pub fn has_deques(self) -> bool {
        matches!(
            self,
            Policy::StealContinuations
                | Policy::StealContinuationsOwnerWaits
                | Policy::StealChildren
        )
    }
}
