//! Lays out any DAG in layers, from the top down.

use super::folds::{Foldable, Folds};
use super::layers::{Layers, Vertex};
use super::nodes::{fold_node, shorten_before, strand_node};
use super::{FoldId, MARGIN, Node, Point, Scene, edges};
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
    for (edge, waypoints) in scene.edges.iter_mut().zip(waypoints) {
        let bends: Vec<Point> = vertices[waypoints.clone()].iter().map(point).collect();
        edges::route(edge, &scene.nodes, &bends);
    }
    scene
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
    let shows_costs = graph.strands().any(|task| graph.cost(task) != 1);
    let levels = graph.with_cost(CostModel::Unit).earliest_finishes();
    let mut nodes = Vec::new();
    let mut parts = vec![graph.root()];
    while let Some(part) = parts.pop() {
        match &graph.order()[part.first as usize..=part.last as usize] {
            &[task] if shows_costs => {
                let label = shorten_before(&graph.name(task), &graph.unit().text(graph.cost(task)));
                nodes.push(strand_node(graph, task, label));
            }
            &[task] => nodes.push(strand_node(graph, task, graph.name(task))),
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
