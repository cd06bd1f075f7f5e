//! The sizes and labels of nodes.

use super::{FONT_SIZE, FoldId, Node, Point};
use crate::StrandId;
use crate::graph::Graph;

const DOT_SIZE: f32 = 14.0;
const PILL_HEIGHT: f32 = 16.0;
const FOLD_HEIGHT: f32 = 22.0;
const TEXT_PADDING: f32 = 5.0;
const LONGEST_LABEL: usize = 28;

/// A pill, or a dot if the label is empty.
pub(super) fn strand_node(graph: &Graph, strand: StrandId, label: String) -> Node {
    // A task's label is shortened already, in a way that keeps its cost.
    let label = if graph.fork_join().is_some() { shorten(label) } else { label };
    let (width, height) = match label.as_str() {
        "" => (DOT_SIZE, DOT_SIZE),
        label => ((text_width(label) + 2.0 * TEXT_PADDING).max(PILL_HEIGHT), PILL_HEIGHT),
    };
    Node {
        centre: Point::default(),
        width,
        height,
        strand,
        strand_count: 1,
        cost: graph.cost(strand),
        label,
        description: graph.name(strand),
        lines: graph.lines(strand),
        critical: false,
        fold: None,
    }
}

pub(super) fn fold_node(
    graph: &Graph,
    fold: FoldId,
    strands: &[StrandId],
    label: String,
    description: String,
) -> Node {
    let first = strand_node(graph, strands[0], label);
    Node {
        width: first.width + TEXT_PADDING,
        height: FOLD_HEIGHT,
        strand_count: strands.len() as u32,
        cost: strands.iter().map(|&strand| graph.cost(strand)).sum(),
        description,
        fold: Some(fold),
        ..first
    }
}

pub(super) fn shorten(label: String) -> String {
    if label.chars().count() <= LONGEST_LABEL {
        return label;
    }
    label.chars().take(LONGEST_LABEL - 1).chain(['…']).collect()
}

/// An estimate for a proportional sans-serif face.
pub(super) fn text_width(text: &str) -> f32 {
    let em = |character: char| match character {
        'i' | 'l' | 'j' | '.' | ',' | ' ' | '·' => 0.3,
        'f' | 't' | 'r' | '(' | ')' => 0.39,
        'm' | 'w' | 'M' | 'W' => 0.92,
        'A'..='Z' => 0.72,
        '\0'..='\u{2ff}' => 0.63,
        _ => 1.0,
    };
    text.chars().map(em).sum::<f32>() * FONT_SIZE
}

impl Node {
    pub(super) fn top(&self) -> f32 {
        self.centre.y - self.height / 2.0
    }

    pub(super) fn bottom(&self) -> f32 {
        self.centre.y + self.height / 2.0
    }

    /// Where a line towards this point leaves the node.
    pub(super) fn border_towards(&self, target: Point) -> Point {
        let radius = self.height / 2.0;
        let reach = (self.width / 2.0 - radius).max(0.0);
        let rise = (target.y - self.centre.y).abs().max(radius);
        let shift = (target.x - self.centre.x) * radius / rise;
        if shift.abs() <= reach {
            let y = self.centre.y + radius.copysign(target.y - self.centre.y);
            return Point { x: self.centre.x + shift, y };
        }
        Point { x: self.centre.x + reach.copysign(shift), y: self.centre.y }.towards(target, radius)
    }
}
