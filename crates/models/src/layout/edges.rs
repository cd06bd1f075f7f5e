//! Carries the graph's edges and critical path over to a scene's nodes.

use super::{Edge, MAX_EDGES, Node, NodeId, Point, Scene};
use crate::graph::Graph;

/// Gives the scene its edges, sorted by their ends and not yet routed.
pub(super) fn connect(scene: &mut Scene, graph: &Graph, node_of: &[NodeId]) {
    let mut next_critical = vec![None; scene.nodes.len()];
    let mut path: Vec<NodeId> =
        graph.critical_path().into_iter().map(|strand| node_of[strand as usize]).collect();
    path.dedup();
    for (index, &node) in path.iter().enumerate() {
        scene.nodes[node as usize].critical = true;
        next_critical[node as usize] = path.get(index + 1).copied();
    }

    let mut links: Vec<_> = graph
        .edges()
        .map(|(from, to)| ((node_of[from as usize], node_of[to as usize]), (from, to)))
        .filter(|((from, to), _)| from != to)
        .collect();
    links.sort_unstable();
    links.dedup_by_key(|(nodes, _)| *nodes);

    let is_critical = |(from, to): (NodeId, NodeId)| next_critical[from as usize] == Some(to);
    if links.len() > MAX_EDGES {
        scene.hidden_edges = (links.len() - MAX_EDGES) as u32;
        links.sort_by_key(|&((from, to), _)| (!is_critical((from, to)), to - from));
        links.truncate(MAX_EDGES);
        links.sort_unstable();
    }
    let edge = |((from, to), (source, target))| Edge {
        from,
        to,
        kind: graph.edge_kind(source, target),
        critical: is_critical((from, to)),
        points: Vec::new(),
    };
    scene.edges = links.into_iter().map(edge).collect();
}

/// Leads an edge from one border to the other by way of these bends.
pub(super) fn route(edge: &mut Edge, nodes: &[Node], bends: &[Point]) {
    let (from, to) = (&nodes[edge.from as usize], &nodes[edge.to as usize]);
    let start = from.border_towards(*bends.first().unwrap_or(&to.centre));
    let end = to.border_towards(*bends.last().unwrap_or(&from.centre));
    edge.points = [&[start], bends, &[end]].concat();
}
