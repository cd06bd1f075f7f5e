//! Graphs given as tasks and edges, as textbooks and files give them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Adjacency, Graph, GraphError, Shape};
use crate::{MAX_STRANDS, StrandId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub name: String,
    pub cost: u64,
}

impl Graph {
    /// List the tasks in order of first mention. Edges index them, and may repeat.
    pub fn from_tasks(
        tasks: Vec<Task>,
        edges: &[(StrandId, StrandId)],
    ) -> Result<Graph, GraphError> {
        let count = tasks.len();
        if count == 0 {
            return Err(GraphError::Empty);
        }
        if count > MAX_STRANDS {
            return Err(GraphError::TooLarge);
        }
        let mut mentioned = edges.iter().map(|&(from, to)| from.max(to));
        if let Some(index) = mentioned.find(|&index| index as usize >= count) {
            return Err(GraphError::UnknownTask { index, tasks: count as u32 });
        }
        let mut edges = edges.to_vec();
        edges.sort_unstable();
        edges.dedup();

        let (successors, predecessors) = Adjacency::both_ways(count, &edges);
        let (task_names, costs): (Vec<_>, Vec<_>) =
            tasks.into_iter().map(|task| (task.name, task.cost)).unzip();
        let order = order_by_level(count, &successors, &predecessors).map_err(|cycle| {
            GraphError::Cycle(cycle.iter().map(|&task| task_names[task as usize].clone()).collect())
        })?;
        let shape = Shape { successors, predecessors, order, task_names, fork_join: None };
        Graph::new(costs, Arc::new(shape))
    }
}

/// Kahn's algorithm, first in and first out. Fails with a cycle.
fn order_by_level(
    count: usize,
    successors: &Adjacency,
    predecessors: &Adjacency,
) -> Result<Vec<StrandId>, Vec<StrandId>> {
    let tasks = 0..count as StrandId;
    let mut unmet: Vec<usize> = tasks.clone().map(|task| predecessors.of(task).len()).collect();
    let mut order: Vec<StrandId> = tasks.filter(|&task| unmet[task as usize] == 0).collect();
    let mut visited = 0;
    while let Some(&task) = order.get(visited) {
        visited += 1;
        for &next in successors.of(task) {
            unmet[next as usize] -= 1;
            if unmet[next as usize] == 0 {
                order.push(next);
            }
        }
    }
    match unmet.iter().position(|&edges| edges > 0) {
        None => Ok(order),
        Some(stuck) => Err(cycle_before(stuck as StrandId, &unmet, predecessors)),
    }
}

/// Every stuck task has a stuck predecessor, so walking backwards must come round.
fn cycle_before(mut task: StrandId, unmet: &[usize], predecessors: &Adjacency) -> Vec<StrandId> {
    let mut seen = vec![false; unmet.len()];
    let mut walk = Vec::new();
    while !std::mem::replace(&mut seen[task as usize], true) {
        walk.push(task);
        let stuck = predecessors.of(task).iter().find(|&&before| unmet[before as usize] > 0);
        task = *stuck.expect("a stuck task waits for another");
    }
    let mut cycle: Vec<StrandId> = walk.into_iter().skip_while(|&other| other != task).collect();
    cycle[1..].reverse();
    cycle
}
