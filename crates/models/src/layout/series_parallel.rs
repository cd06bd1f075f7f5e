//! Lays out a program in linear time: sizes from the leaves up, then places from the root down.

use super::nodes::text_width;
use super::outline::{Block, Outline, outline};
use super::{FONT_SIZE, FoldId, Group, MARGIN, Node, NodeId, Point, Scene, edges};
use crate::graph::{ForkJoin, Graph};

/// Between a group's border and its contents.
const PADDING: f32 = 4.0;
/// Between blocks side by side.
const GUTTER: f32 = 5.0;
/// Between one row and the next.
const NARROWEST_GAP: f32 = 9.0;
const WIDEST_GAP: f32 = 60.0;
/// Of the pane that a scene is drawn in.
const ASPECT_RATIO: f32 = 2.2;
const LABEL_INSET: f32 = 6.0;
/// A row for a group's label, where it does not fit beside the first node.
const HEADER: f32 = FONT_SIZE + 2.0;

pub(super) fn layout(graph: &Graph, program: &ForkJoin, opened: &[FoldId]) -> Scene {
    let Outline { nodes, blocks } = outline(graph, program, opened);
    let mut scene = Scene { nodes, ..Scene::default() };
    let node_of = scene.nodes_of_strands(graph);
    edges::connect(&mut scene, graph, &node_of);

    let mut boxes = vec![Bounds::default(); blocks.len()];
    let slots = place_across(&blocks, &mut boxes, &mut scene.nodes);
    align(&mut scene, program, &node_of, &slots);
    scene.width = boxes[blocks.len() - 1].width + 2.0 * MARGIN;

    // Rows move apart in a wide picture, so that its edges do not all lie flat.
    let mut height_with = |gap: f32| {
        place_down(&blocks, &mut boxes, &mut scene.nodes, gap);
        boxes[blocks.len() - 1].height + 2.0 * MARGIN
    };
    let tightest = height_with(NARROWEST_GAP);
    let growth = (height_with(NARROWEST_GAP + 1.0) - tightest).max(1.0);
    let spare = (scene.width / ASPECT_RATIO - tightest).max(0.0);
    let gap = (NARROWEST_GAP + spare / growth).min(WIDEST_GAP);
    scene.height = height_with(gap);
    scene.groups = groups(blocks, &boxes);

    route_edges(&mut scene, gap);
    scene
}

/// A branch runs straight down its own column until it is clear of its longer neighbours.
fn route_edges(scene: &mut Scene, gap: f32) {
    let mut arrivals = vec![0; scene.nodes.len()];
    for edge in &scene.edges {
        arrivals[edge.to as usize] += 1;
    }
    for edge in &mut scene.edges {
        let (from, to) = (&scene.nodes[edge.from as usize], &scene.nodes[edge.to as usize]);
        let is_crowded = arrivals[edge.to as usize] > 2;
        let bend =
            Point { x: from.centre.x, y: to.top() - if is_crowded { gap / 3.0 } else { gap } };
        let is_short = bend.y > from.bottom() + HEADER + PADDING;
        let bends = (is_crowded || is_short) && from.centre.x != to.centre.x;
        edges::route(edge, &scene.nodes, bends.then_some(bend).as_slice());
    }
}

#[derive(Clone, Copy, Default)]
struct Bounds {
    left: f32,
    top: f32,
    width: f32,
    height: f32,
    /// Of a group: the space above its body.
    header: f32,
    /// How many groups lie round it.
    depth: u32,
}

/// Answers, for each node, how far left and right its centre may move without meeting anything.
fn place_across(blocks: &[Block], boxes: &mut [Bounds], nodes: &mut [Node]) -> Vec<(f32, f32)> {
    for (id, block) in blocks.iter().enumerate() {
        boxes[id].width = match block {
            Block::Node(node) => nodes[*node as usize].width,
            Block::Series(items) => items.iter().map(|&item| boxes[item].width).fold(0.0, f32::max),
            Block::Parallel { branch, rest, .. } => {
                boxes[*branch].width + GUTTER + boxes[*rest].width
            }
            Block::Group { body, label, .. } => {
                (boxes[*body].width + 2.0 * PADDING).max(text_width(label) + 2.0 * LABEL_INSET)
            }
        };
    }

    let mut slack = vec![0.0; blocks.len()];
    let mut slots = vec![(0.0, 0.0); nodes.len()];
    boxes[blocks.len() - 1].left = MARGIN;
    for (id, block) in blocks.iter().enumerate().rev() {
        let Bounds { left, width, .. } = boxes[id];
        let mut centre = |part: usize| {
            slack[part] = (width - boxes[part].width) / 2.0;
            boxes[part].left = left + slack[part];
        };
        match block {
            Block::Series(items) => items.iter().copied().for_each(centre),
            Block::Group { body, .. } => centre(*body),
            Block::Parallel { branch, rest, .. } => {
                boxes[*branch].left = left;
                boxes[*rest].left = left + boxes[*branch].width + GUTTER;
            }
            Block::Node(node) => {
                let x = left + width / 2.0;
                nodes[*node as usize].centre.x = x;
                slots[*node as usize] = (x - slack[id], x + slack[id]);
            }
        }
    }
    slots
}

/// Centres each node over those that it starts, and puts a sync's end under its first spawn.
fn align(scene: &mut Scene, program: &ForkJoin, node_of: &[NodeId], slots: &[(f32, f32)]) {
    let Scene { nodes, edges, .. } = scene;
    let mut move_to = |node: NodeId, others: [NodeId; 2]| {
        let [first, second] = others.map(|other| nodes[other as usize].centre.x);
        let (left, right) = slots[node as usize];
        nodes[node as usize].centre.x = f32::midpoint(first, second).clamp(left, right);
    };
    let mut first_spawns = vec![None; slots.len()];
    for strand in (0..node_of.len()).filter(|&id| id == 0 || node_of[id] != node_of[id - 1]) {
        let first_spawn = program.first_spawn_of(strand as u32);
        first_spawns[node_of[strand] as usize] = first_spawn.map(|spawn| node_of[spawn as usize]);
    }

    let mut aligned = vec![false; slots.len()];
    for outgoing in edges.chunk_by(|first, second| first.from == second.from).rev() {
        let (first, last) = (&outgoing[0], &outgoing[outgoing.len() - 1]);
        if first_spawns[last.to as usize].is_none() {
            move_to(first.from, [first.to, last.to]);
            aligned[first.from as usize] = true;
        }
    }
    for (join, first_spawn) in (0..).zip(first_spawns) {
        if let Some(spawn) = first_spawn.filter(|_| !aligned[join as usize]) {
            move_to(join, [spawn, spawn]);
        }
    }
}

fn place_down(blocks: &[Block], boxes: &mut [Bounds], nodes: &mut [Node], gap: f32) {
    let drop = |branch: Bounds, staggered: bool| if staggered { branch.height + gap } else { 0.0 };
    for (id, block) in blocks.iter().enumerate() {
        boxes[id].height = match block {
            Block::Node(node) => nodes[*node as usize].height,
            Block::Series(items) => {
                (items.iter().map(|&item| boxes[item].height + gap).sum::<f32>() - gap).max(0.0)
            }
            Block::Parallel { branch, rest, staggered } => {
                boxes[*branch].height.max(drop(boxes[*branch], *staggered) + boxes[*rest].height)
            }
            Block::Group { body, label, .. } => {
                let label_end = boxes[id].left + LABEL_INSET + text_width(label) + 2.0;
                let fits = first_node(blocks, &blocks[*body], nodes)
                    .is_some_and(|node| label_end <= node.centre.x - node.width / 2.0);
                boxes[id].header = if fits { PADDING } else { PADDING + HEADER };
                boxes[id].header + boxes[*body].height + PADDING
            }
        };
    }

    boxes[blocks.len() - 1].top = MARGIN;
    for (id, block) in blocks.iter().enumerate().rev() {
        let Bounds { mut top, height, header, depth, .. } = boxes[id];
        match block {
            Block::Node(node) => nodes[*node as usize].centre.y = top + height / 2.0,
            Block::Series(items) => {
                for &item in items {
                    (boxes[item].top, boxes[item].depth) = (top, depth);
                    top += boxes[item].height + gap;
                }
            }
            Block::Parallel { branch, rest, staggered } => {
                (boxes[*branch].top, boxes[*branch].depth) = (top, depth);
                let lower = top + drop(boxes[*branch], *staggered);
                (boxes[*rest].top, boxes[*rest].depth) = (lower, depth);
            }
            Block::Group { body, .. } => {
                (boxes[*body].top, boxes[*body].depth) = (top + header, depth + 1);
            }
        }
    }
}

fn first_node<'a>(blocks: &[Block], body: &Block, nodes: &'a [Node]) -> Option<&'a Node> {
    let Block::Series(items) = body else { return None };
    let Block::Node(node) = blocks[*items.first()?] else { return None };
    Some(&nodes[node as usize])
}

fn groups(blocks: Vec<Block>, boxes: &[Bounds]) -> Vec<Group> {
    let group = |(block, bounds): (Block, &Bounds)| {
        let Block::Group { label, opened, .. } = block else { return None };
        let Bounds { left, top, width, height, depth, .. } = *bounds;
        let label_at = Point { x: left + LABEL_INSET, y: top + FONT_SIZE + 2.0 };
        let corner = Point { x: left, y: top };
        Some(Group { corner, width, height, label, label_at, depth, opened })
    };
    blocks.into_iter().zip(boxes).rev().filter_map(group).collect()
}
