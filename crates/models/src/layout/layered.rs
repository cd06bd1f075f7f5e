//! Lays out any DAG in layers, from the top down.

use super::folds::{Foldable, Folds};
use super::layers::{Layers, Vertex};
use super::nodes::{fold_node, strand_node};
use super::task_labels::TaskLabels;
use super::{Edge, FoldId, MARGIN, Node, Point, Scene, edges};
use crate::StrandId;
use crate::graph::{CostModel, Graph};

pub(super) fn layout(graph: &Graph, opened: &[FoldId]) -> Scene {
    let mut scene = Scene { nodes: visible_nodes(graph, opened), ..Scene::default() };
    let node_of = scene.nodes_of_strands(graph);
    edges::connect(&mut scene, graph, &node_of);

    let Layers { vertices, rows, waypoints } = &Layers::arrange(&scene);
    let left = vertices.iter().map(|each| each.x - each.room / 2.0).fold(f32::MAX, f32::min);
    let right = vertices.iter().map(|each| each.x + each.room / 2.0).fold(f32::MIN, f32::max);
    scene.width = right - left + 2.0 * MARGIN;
    let tallest = scene.nodes.iter().map(|node| node.height).fold(0.0, f32::max);
    let pitch = tallest + (scene.width / 30.0).clamp(16.0, 80.0);
    scene.height = (rows.len() - 1) as f32 * pitch + tallest + 2.0 * MARGIN;
    let point = |vertex: &Vertex| Point {
        x: vertex.x - left + MARGIN,
        y: MARGIN + tallest / 2.0 + vertex.layer as f32 * pitch,
    };
    for (node, vertex) in scene.nodes.iter_mut().zip(vertices) {
        node.centre = point(vertex);
    }
    let free = free_stretches(vertices, rows, scene.nodes.len());
    for (edge, waypoints) in scene.edges.iter_mut().zip(waypoints) {
        let stops = [edge.from as usize].into_iter().chain(waypoints.clone());
        let stops: Vec<usize> = stops.chain([edge.to as usize]).collect();
        // It enters and leaves each layer on its own course, as far as the nodes there allow.
        let through = |stops: &[usize]| {
            let (middle, (least, most)) = (&vertices[stops[1]], free[stops[1]]);
            [(stops[0], -0.5), (stops[2], 0.5)].map(|(other, side)| {
                let drift = (vertices[other].x - middle.x) * tallest / 2.0 / pitch;
                let shift = (middle.x + drift).min(most).max(least) - middle.x;
                Point { x: point(middle).x + shift, y: point(middle).y + side * tallest }
            })
        };
        let bends = stops.windows(3).flat_map(through).collect();
        route(edge, &scene.nodes, bends);
    }
    scene
}

/// For each waypoint, the stretch of its layer between the nodes to its left and right.
fn free_stretches(vertices: &[Vertex], rows: &[Vec<usize>], nodes: usize) -> Vec<(f32, f32)> {
    let mut free = vec![(f32::MIN, f32::MAX); vertices.len()];
    let side = |id: usize, share: f32| vertices[id].x + share * vertices[id].room;
    for row in rows {
        let (mut least, mut most) = (f32::MIN, f32::MAX);
        for (&from_left, &from_right) in row.iter().zip(row.iter().rev()) {
            (free[from_left].0, free[from_right].1) = (least, most);
            if from_left < nodes {
                least = side(from_left, 0.5);
            }
            if from_right < nodes {
                most = side(from_right, -0.5);
            }
        }
    }
    free
}

/// From the foot of one node to the top of the other, each towards where the edge goes next.
fn route(edge: &mut Edge, nodes: &[Node], bends: Vec<Point>) {
    let (from, to) = (&nodes[edge.from as usize], &nodes[edge.to as usize]);
    let port = |node: &Node, next: &Point, y: f32| {
        let reach = (node.width - node.height).max(0.0) / 2.0;
        let offset = next.x - node.centre.x;
        // Edges that arrive from different places keep their order, and their heads apart.
        Point { x: node.centre.x + reach * offset / (offset.abs() + reach + 1.0), y }
    };
    let start = port(from, bends.first().unwrap_or(&to.centre), from.bottom());
    let end = port(to, bends.last().unwrap_or(&from.centre), to.top());
    edge.points = [start].into_iter().chain(bends).chain([end]).collect();
}

/// A plain graph folds into runs of its topological order.
impl Foldable for Graph {
    fn root(&self) -> FoldId {
        FoldId { first: 0, last: self.order().len() as u32 - 1 }
    }

    fn strand_count(&self, fold: FoldId) -> u32 {
        fold.last - fold.first + 1
    }

    fn members(&self, fold: FoldId) -> Vec<u32> {
        (fold.first..=fold.last).collect()
    }
}

fn visible_nodes(graph: &Graph, opened: &[FoldId]) -> Vec<Node> {
    let folds = Folds::new(graph, opened);
    let labels = TaskLabels::new(graph);
    let levels = graph.with_cost(CostModel::Unit).earliest_finishes();
    let mut nodes = Vec::new();
    let mut parts = vec![graph.root()];
    while let Some(part) = parts.pop() {
        match &graph.order()[part.first as usize..=part.last as usize] {
            &[task] => nodes.push(strand_node(graph, task, labels.of(task))),
            _ if folds.is_open(part) => parts.extend(folds.parts(part).into_iter().rev()),
            tasks => {
                let label = format!("{} tasks", tasks.len());
                let description = describe_run(graph, tasks, &levels);
                nodes.push(fold_node(graph, part, tasks, label, description));
            }
        }
    }
    nodes
}

/// A fold has no shape, so this says how deep and how wide it is.
fn describe_run(graph: &Graph, tasks: &[StrandId], levels: &[u64]) -> String {
    let level = |task: &StrandId| levels[*task as usize];
    let rows = tasks.chunk_by(|first, second| level(first) == level(second));
    let shape = match (rows.clone().count(), rows.map(<[_]>::len).max().unwrap_or(0)) {
        (1, _) => "side by side".to_owned(),
        (_, 1) => "one to a level".to_owned(),
        (depth, width) => format!("in {depth} levels, up to {width} side by side"),
    };
    format!("{} tasks {shape}, from {}", tasks.len(), graph.name(tasks[0]))
}
