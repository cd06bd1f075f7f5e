//! Places a graph on the page, folding what would not fit.

mod scene;

use crate::graph::Graph;
pub use scene::{Edge, FONT_SIZE, FoldId, Group, Node, NodeId, Point, Scene};

/// A graph with more strands than this is folded.
pub const FOLD_ABOVE: usize = 2000;

/// Lays the graph out, with these folds opened. Folds that the graph does not have are ignored.
pub fn layout(_graph: &Graph, _opened: &[FoldId]) -> Scene {
    todo!()
}
