//! The views that a reducer has in a run that steals continuations.
//!
//! Each steal starts a view, which serves the strands from there to the next steal in serial order.

use std::ops::Range;

use super::{Frame, NodeState};
use crate::WorkerId;
use crate::layout::{NodeId, Scene};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReducerView {
    /// Neighbours in serial order. Those that have not run may still be stolen from it.
    pub nodes: Range<NodeId>,
    /// The thief, or for the leftmost view whoever began the run.
    pub worker: Option<WorkerId>,
    /// Whether the run has passed the sync that folds it into the view on its left.
    pub is_merged: bool,
}

/// From left to right. `None` once there are more steals than a frame remembers.
pub fn reducer_views(scene: &Scene, frame: &Frame) -> Option<Vec<ReducerView>> {
    if frame.recent_steals.len() < frame.steals_so_far as usize {
        return None;
    }
    let end = scene.nodes.len() as NodeId;
    let leftmost = frame.nodes.first()?.worker;
    let mut views = vec![ReducerView { nodes: 0..end, worker: leftmost, is_merged: false }];
    for node in 1..end {
        let Some(steal) = frame.recent_steals.iter().find(|steal| steal.node == node) else {
            continue;
        };
        let after_sync = sync_of(scene, node).and_then(|sync| frame.nodes.get(sync as usize));
        let is_merged = after_sync.is_some_and(|sync| sync.state != NodeState::Waiting);
        views.last_mut()?.nodes.end = node;
        views.push(ReducerView { nodes: node..end, worker: Some(steal.thief), is_merged });
    }
    Some(views)
}

/// The first node that a path reaches by passing the continuation by: the child's way to the sync.
fn sync_of(scene: &Scene, continuation: NodeId) -> Option<NodeId> {
    let passing = scene.edges.iter().filter(|it| it.from < continuation && continuation < it.to);
    passing.map(|edge| edge.to).min()
}
