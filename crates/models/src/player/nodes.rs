//! The state of each node of the scene at one moment.

use super::index::{Cursor, Index};
use super::{NodeState, NodeView, Player, WorkerView};
use crate::StrandId;
use crate::graph::Graph;
use crate::layout::{NodeId, Scene};
use crate::trace::{EventKind, Trace};

pub(super) struct SceneIndex {
    node_of: Vec<NodeId>,
    nodes: Vec<NodeHistory>,
}

enum NodeHistory {
    Strand(StrandId),
    /// When its first strand is ready, and its progress as each finishes.
    Fold {
        ready: Cursor,
        progress: Vec<(Cursor, f32)>,
    },
}

impl SceneIndex {
    pub fn new(graph: &Graph, trace: &Trace, index: &Index, scene: &Scene) -> SceneIndex {
        let node_of = scene.nodes_of_strands(graph);
        let mut nodes: Vec<NodeHistory> = (scene.nodes.iter())
            .map(|node| match node.strand_count {
                1 => NodeHistory::Strand(node.strand),
                _ => NodeHistory::Fold { ready: Cursor::MAX, progress: Vec::new() },
            })
            .collect();
        let mut work_done = vec![0; nodes.len()];
        for (cursor, event) in (1..).zip(&trace.events) {
            let EventKind::Finish(strand) = event.kind else { continue };
            let node = node_of[strand as usize] as usize;
            if let NodeHistory::Fold { ready, progress } = &mut nodes[node] {
                *ready = index.strands[strand as usize].ready.min(*ready);
                work_done[node] += graph.cost(strand);
                let share = work_done[node] as f64 / scene.nodes[node].cost.max(1) as f64;
                progress.push((cursor, share as f32));
            }
        }
        SceneIndex { node_of, nodes }
    }

    pub fn node_of(&self, strand: StrandId) -> NodeId {
        self.node_of[strand as usize]
    }
}

impl Player {
    pub(super) fn node_views(&self, cursor: Cursor, workers: &[WorkerView]) -> Vec<NodeView> {
        let mut views: Vec<NodeView> =
            self.scene.nodes.iter().map(|node| self.view_unless_running(node, cursor)).collect();
        for (id, worker) in workers.iter().enumerate().rev() {
            if let Some(running) = &worker.running {
                let view = &mut views[running.node as usize];
                (view.state, view.worker) = (NodeState::Running, Some(id as _));
            }
        }
        views
    }

    fn view_unless_running(&self, node: &NodeHistory, cursor: Cursor) -> NodeView {
        let (ready, done, worker, progress) = match node {
            NodeHistory::Strand(strand) => {
                let life = self.index.strands[*strand as usize];
                let done = life.done <= cursor;
                (life.ready, done, done.then_some(life.worker), 0.0)
            }
            NodeHistory::Fold { ready, progress } => {
                let finished = progress.partition_point(|&(from, _)| from <= cursor);
                let latest = progress[..finished].last();
                let worker = latest.map(|&(from, _)| self.event_before(from).worker);
                (*ready, finished == progress.len(), worker, latest.map_or(0.0, |last| last.1))
            }
        };
        if done {
            return NodeView { state: NodeState::Done, worker, progress: 1.0 };
        }
        let state = if ready <= cursor { NodeState::Ready } else { NodeState::Waiting };
        NodeView { state, worker, progress }
    }
}
