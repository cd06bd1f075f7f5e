//! A graph as the page draws it. Lengths are CSS pixels at natural size, with y growing down.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::StrandId;
use crate::graph::{CostUnit, EdgeKind, Graph, Lines};

/// Indexes [`Scene::nodes`].
pub type NodeId = u32;

/// Labels fit their nodes and groups at this font size.
pub const FONT_SIZE: f32 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// In topological order.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Outer groups come before those inside them.
    pub groups: Vec<Group>,
    /// Edges left out of a very dense graph.
    pub hidden_edges: u32,
    /// Of the nodes' costs.
    pub unit: CostUnit,
}

/// One strand, or a fold of many. Draw it with fully rounded ends: a circle or a pill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
    /// The node stands for `strand_count` strands, from this one on in the graph's order.
    pub strand: StrandId,
    pub strand_count: u32,
    pub cost: u64,
    /// Drawn inside the node. Empty for the small circles within a group.
    pub label: String,
    /// For tooltips and screen readers, such as "the rest of fib(3)".
    pub description: String,
    pub lines: Option<Lines>,
    pub critical: bool,
    /// Add this to the opened folds to see inside.
    pub fold: Option<FoldId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub kind: EdgeKind,
    pub critical: bool,
    /// From the border of one node to the border of the other.
    pub points: Vec<Point>,
}

/// A frame, drawn as a rounded box round its strands and its children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The top left corner.
    pub corner: Point,
    pub width: f32,
    pub height: f32,
    pub label: String,
    /// The left end of the label's baseline.
    pub label_at: Point,
    /// How many groups lie round this one.
    pub depth: u32,
    /// Remove this from the opened folds to close the group again.
    pub opened: Option<FoldId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// Names a fold of one graph: a run of sibling frames, or a run of a plain graph's tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FoldId {
    pub first: u32,
    pub last: u32,
}

impl Scene {
    /// For each strand of the graph, the node that stands for it.
    pub fn nodes_of_strands(&self, graph: &Graph) -> Vec<NodeId> {
        let in_order = (0..)
            .zip(&self.nodes)
            .flat_map(|(id, node)| std::iter::repeat_n(id, node.strand_count as usize));
        let mut nodes = vec![0; graph.strand_count()];
        for (&strand, node) in graph.order().iter().zip(in_order) {
            nodes[strand as usize] = node;
        }
        nodes
    }
}

impl Edge {
    /// SVG path data, with the bends rounded.
    pub fn path(&self) -> String {
        const RADIUS: f32 = 12.0;
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else {
            return String::new();
        };
        let mut path = format!("M{:.1} {:.1}", first.x, first.y);
        for window in self.points.windows(3) {
            let bend = window[1];
            let [before, after] = [window[0], window[2]]
                .map(|end| bend.towards(end, RADIUS.min(bend.distance(end) / 2.0)));
            let _ = write!(path, "L{:.1} {:.1}", before.x, before.y);
            let _ = write!(path, "Q{:.1} {:.1} {:.1} {:.1}", bend.x, bend.y, after.x, after.y);
        }
        let _ = write!(path, "L{:.1} {:.1}", last.x, last.y);
        path
    }
}

impl Point {
    pub fn distance(self, other: Point) -> f32 {
        let (across, down) = (other.x - self.x, other.y - self.y);
        (across * across + down * down).sqrt()
    }

    /// The point at this distance on the way to another.
    pub fn towards(self, other: Point, distance: f32) -> Point {
        let share = distance / self.distance(other).max(f32::EPSILON);
        Point { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }
}
