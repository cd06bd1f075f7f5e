//! Task graphs: any DAG with costs, and the fork-join structure of those that come from programs.

mod adjacency;
mod builder;
mod fork_join;
mod paths;
mod tasks;
pub mod topic;
mod unit;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{MAX_STRANDS, StrandId};
use adjacency::Adjacency;
pub use builder::{Entry, ProgramBuilder};
pub use fork_join::{
    Beginning, CallFrame, Chunk, Ending, ForkJoin, FrameId, Lines, Loop, NameId, Place, Strand,
};
pub use tasks::Task;
pub use unit::{CostUnit, Measure};

/// A DAG of strands. Build one with [`ProgramBuilder`] or [`Graph::from_tasks`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    costs: Vec<u64>,
    work: u64,
    span: u64,
    unit: CostUnit,
    shape: Arc<Shape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CostModel {
    /// Executed operations, or whatever costs the tasks were given.
    #[default]
    Operations,
    /// Every strand costs 1.
    Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EdgeKind {
    /// To a spawned child.
    Spawn,
    /// To the continuation of a spawn, or past a sync.
    Continue,
    /// To a called function.
    Call,
    /// From the end of a child or callee to the strand after the sync.
    Join,
    /// Any edge of a graph without fork-join structure.
    Dependency,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphError {
    Empty,
    TooLarge,
    TooCostly,
    UnknownTask {
        index: u32,
        tasks: u32,
    },
    /// Each of these tasks precedes the next, and the last precedes the first.
    Cycle(Vec<String>),
}

/// All that does not depend on costs, so that changing the cost model copies none of it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Shape {
    successors: Adjacency,
    predecessors: Adjacency,
    order: Vec<StrandId>,
    /// Empty for a program.
    task_names: Vec<String>,
    fork_join: Option<ForkJoin>,
}

impl Graph {
    /// Leaves a schedule room to add its overheads without overflow.
    pub const MAX_WORK: u64 = 1 << 55;

    pub fn strand_count(&self) -> usize {
        self.costs.len()
    }

    pub fn strands(&self) -> std::ops::Range<StrandId> {
        0..self.costs.len() as StrandId
    }

    pub fn cost(&self, strand: StrandId) -> u64 {
        self.costs[strand as usize]
    }

    /// After a spawn, the child comes first and the continuation second.
    pub fn successors(&self, strand: StrandId) -> &[StrandId] {
        self.shape.successors.of(strand)
    }

    pub fn predecessors(&self, strand: StrandId) -> &[StrandId] {
        self.shape.predecessors.of(strand)
    }

    /// For each strand, how many must finish before it is ready.
    pub fn predecessor_counts(&self) -> Vec<u32> {
        self.strands().map(|strand| self.predecessors(strand).len() as u32).collect()
    }

    /// The strands that are ready at the start.
    pub fn sources(&self) -> Vec<StrandId> {
        let is_source = |strand: &StrandId| self.predecessors(*strand).is_empty();
        self.order().iter().copied().take_while(is_source).collect()
    }

    pub fn edges(&self) -> impl Iterator<Item = (StrandId, StrandId)> {
        self.strands().flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    pub fn edge_kind(&self, from: StrandId, to: StrandId) -> EdgeKind {
        self.fork_join().map_or(EdgeKind::Dependency, |program| program.edge_kind(from, to))
    }

    /// A topological order: serial order for a program, and level by level otherwise.
    pub fn order(&self) -> &[StrandId] {
        &self.shape.order
    }

    pub fn fork_join(&self) -> Option<&ForkJoin> {
        self.shape.fork_join.as_ref()
    }

    /// A task's name, or a phrase such as "the rest of fib(3)".
    pub fn name(&self, strand: StrandId) -> String {
        match self.fork_join() {
            Some(program) => program.describe(strand),
            None => self.shape.task_names[strand as usize].clone(),
        }
    }

    pub fn lines(&self, strand: StrandId) -> Option<Lines> {
        let lines = self.fork_join()?.strand(strand).lines;
        (lines.first > 0).then_some(lines)
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn span(&self) -> u64 {
        self.span
    }

    pub fn parallelism(&self) -> f64 {
        crate::laws::parallelism(self.work as f64, self.span as f64)
    }

    pub fn unit(&self) -> CostUnit {
        self.unit
    }

    pub fn with_unit(self, unit: CostUnit) -> Graph {
        Graph { unit, ..self }
    }

    /// The same graph under a cost model. Keep the original: unit cost forgets the operations.
    pub fn with_cost(&self, model: CostModel) -> Graph {
        match model {
            CostModel::Operations => self.clone(),
            CostModel::Unit => Graph::new(vec![1; self.costs.len()], self.shape.clone())
                .expect("a graph has fewer strands than the most work"),
        }
    }

    fn new(costs: Vec<u64>, shape: Arc<Shape>) -> Result<Graph, GraphError> {
        let work = costs.iter().fold(0, |sum: u64, &cost| sum.saturating_add(cost));
        if work > Graph::MAX_WORK {
            return Err(GraphError::TooCostly);
        }
        let mut graph = Graph { costs, work, span: 0, unit: CostUnit::default(), shape };
        graph.span = graph.earliest_finishes().into_iter().max().unwrap_or(0);
        Ok(graph)
    }
}

impl fmt::Display for GraphError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 12;
        match self {
            GraphError::Empty => write!(out, "the graph has no tasks"),
            GraphError::TooLarge => {
                write!(out, "the graph has more than {MAX_STRANDS} strands, the most that is kept")
            }
            GraphError::TooCostly => {
                write!(out, "the costs add up to more than {}", Graph::MAX_WORK)
            }
            GraphError::UnknownTask { index, tasks } => {
                write!(out, "an edge mentions task {index}, but there are only {tasks} tasks")
            }
            GraphError::Cycle(names) => {
                write!(out, "these tasks form a cycle: ")?;
                for name in names.iter().take(NAMED) {
                    write!(out, "{name} → ")?;
                }
                if names.len() > NAMED {
                    write!(out, "({} more) → ", names.len() - NAMED)?;
                }
                write!(out, "{}", names.first().map_or("", String::as_str))
            }
        }
    }
}

impl std::error::Error for GraphError {}
