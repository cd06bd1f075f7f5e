//! Places a graph on the page, folding what would not fit.

mod edges;
mod folds;
mod layered;
mod layers;
mod nodes;
mod outline;
mod scene;
mod series_parallel;
mod task_labels;

use crate::graph::Graph;
pub use scene::{Edge, FONT_SIZE, FoldId, Group, Node, NodeId, Point, Scene};

/// A graph with more strands than this is folded.
pub const FOLD_ABOVE: usize = 2000;
/// Further folds stay closed once a scene has about this many nodes.
pub const MAX_NODES: usize = 4000;
/// Further edges are left out, and counted in [`Scene::hidden_edges`].
pub const MAX_EDGES: usize = 8000;

/// The clear space round a scene.
const MARGIN: f32 = 4.0;

/// Lays the graph out, with these folds opened. Folds that the graph does not have are ignored.
pub fn layout(graph: &Graph, opened: &[FoldId]) -> Scene {
    let scene = match graph.fork_join() {
        Some(program) => series_parallel::layout(graph, program, opened),
        None => layered::layout(graph, opened),
    };
    Scene { unit: graph.unit(), ..scene }
}
