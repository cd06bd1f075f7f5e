//! Lays out any DAG in layers, after Sugiyama: long edges get a waypoint in each layer that they
//! cross, sweeps by barycentre untangle the layers, and each vertex moves towards its neighbours.

use super::folds::{Foldable, Folds};
use super::nodes::{fold_node, shorten, strand_node};
use super::{FoldId, MARGIN, Node, Point, Scene, edges};
use crate::graph::Graph;

/// Edges that would need more waypoints than this in all are drawn straight.
const MAX_WAYPOINTS: usize = 20_000;
const SWEEPS: usize = 8;
const NODE_GAP: f32 = 14.0;
const WAYPOINT_WIDTH: f32 = 6.0;

pub(super) fn layout(graph: &Graph, opened: &[FoldId]) -> Scene {
    let mut scene = Scene { nodes: visible_nodes(graph, opened), ..Scene::default() };
    let node_of = scene.nodes_of_strands(graph);
    edges::connect(&mut scene, graph, &node_of);

    let (mut layers, waypoints) = Layers::new(&scene);
    for sweep in 0..SWEEPS {
        layers.sweep(sweep % 2 == 1, true);
    }
    for sweep in 0..SWEEPS {
        layers.sweep(sweep % 2 == 0, false);
    }

    let vertices = &layers.vertices;
    let left = vertices.iter().map(|each| each.x - each.room / 2.0).fold(f32::MAX, f32::min);
    let right = vertices.iter().map(|each| each.x + each.room / 2.0).fold(f32::MIN, f32::max);
    scene.width = right - left + 2.0 * MARGIN;
    let tallest = scene.nodes.iter().map(|node| node.height).fold(0.0, f32::max);
    let pitch = tallest + (scene.width / 30.0).clamp(16.0, 80.0);
    scene.height = (layers.rows.len() - 1) as f32 * pitch + tallest + 2.0 * MARGIN;
    let point = |vertex: &Vertex| Point {
        x: vertex.x - left + MARGIN,
        y: MARGIN + tallest / 2.0 + vertex.layer as f32 * pitch,
    };
    for (node, vertex) in scene.nodes.iter_mut().zip(vertices) {
        node.centre = point(vertex);
    }
    for (edge, waypoints) in scene.edges.iter_mut().zip(waypoints) {
        let bends: Vec<Point> = vertices[waypoints].iter().map(point).collect();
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
    let mut nodes = Vec::new();
    let mut parts = vec![graph.root()];
    while let Some(part) = parts.pop() {
        match &graph.order()[part.first as usize..=part.last as usize] {
            &[task] if shows_costs => {
                let label = format!("{} · {}", shorten(graph.name(task)), graph.cost(task));
                nodes.push(strand_node(graph, task, label));
            }
            &[task] => nodes.push(strand_node(graph, task, graph.name(task))),
            _ if folds.is_open(part) => parts.extend(folds.parts(part).into_iter().rev()),
            tasks => {
                let label = format!("{} tasks", tasks.len());
                let description = format!("{label}, from {}", graph.name(tasks[0]));
                nodes.push(fold_node(graph, part, tasks, label, description));
            }
        }
    }
    nodes
}

struct Layers {
    /// The scene's nodes, and then the waypoints.
    vertices: Vec<Vertex>,
    rows: Vec<Vec<usize>>,
}

#[derive(Default)]
struct Vertex {
    layer: usize,
    x: f32,
    /// Its width, and the space that it keeps clear.
    room: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

impl Layers {
    /// Also answers each edge's waypoints.
    fn new(scene: &Scene) -> (Layers, Vec<std::ops::Range<usize>>) {
        let vertex = |node: &Node| Vertex { room: node.width + NODE_GAP, ..Vertex::default() };
        let mut vertices: Vec<Vertex> = scene.nodes.iter().map(vertex).collect();
        let ends = || scene.edges.iter().map(|edge| (edge.from as usize, edge.to as usize));
        for (from, to) in ends() {
            vertices[to].layer = vertices[to].layer.max(vertices[from].layer + 1);
        }

        let mut waypoints = Vec::new();
        for (from, to) in ends() {
            let (first, mut previous) = (vertices.len(), from);
            let crossed = vertices[from].layer + 1..vertices[to].layer;
            if first + crossed.len() <= scene.nodes.len() + MAX_WAYPOINTS {
                let waypoint = |layer| Vertex { layer, room: WAYPOINT_WIDTH, ..Vertex::default() };
                vertices.extend(crossed.map(waypoint));
            }
            for next in (first..vertices.len()).chain([to]) {
                vertices[previous].below.push(next);
                vertices[next].above.push(previous);
                previous = next;
            }
            waypoints.push(first..vertices.len());
        }

        let depth = vertices.iter().map(|vertex| vertex.layer + 1).max().unwrap_or(0);
        let mut rows = vec![Vec::new(); depth];
        for (id, vertex) in vertices.iter().enumerate() {
            rows[vertex.layer].push(id);
        }
        let mut layers = Layers { vertices, rows };
        for layer in 0..depth {
            layers.settle(layers.rows[layer].iter().map(|&id| (0.0, id)).collect());
        }
        (layers, waypoints)
    }

    /// Moves each layer in turn towards the one before it.
    fn sweep(&mut self, downwards: bool, reorder: bool) {
        let depth = self.rows.len();
        for layer in (0..depth).map(|step| if downwards { step } else { depth - 1 - step }) {
            let wish = |&id: &usize| {
                let vertex = &self.vertices[id];
                let neighbours = if downwards { &vertex.above } else { &vertex.below };
                let sum: f32 = neighbours.iter().map(|&other| self.vertices[other].x).sum();
                (if neighbours.is_empty() { vertex.x } else { sum / neighbours.len() as f32 }, id)
            };
            let mut wishes: Vec<(f32, usize)> = self.rows[layer].iter().map(wish).collect();
            if reorder {
                wishes.sort_by(|first, second| first.0.total_cmp(&second.0));
                self.rows[layer] = wishes.iter().map(|&(_, id)| id).collect();
            }
            self.settle(wishes);
        }
    }

    /// Puts a row's vertices as near their wishes as their order allows, by pooling those that
    /// would overlap into clusters that move as one.
    fn settle(&mut self, wishes: Vec<(f32, usize)>) {
        // Each cluster has a mean shift from the tightly packed row, and a size.
        let mut clusters: Vec<(f32, usize)> = Vec::new();
        let mut packed = 0.0;
        for &(wish, id) in &wishes {
            let vertex = &mut self.vertices[id];
            vertex.x = packed + vertex.room / 2.0;
            packed += vertex.room;
            let (mut shift, mut size) = (wish - vertex.x, 1);
            while let Some((other_shift, other_size)) = clusters.pop_if(|last| last.0 > shift) {
                let total = shift * size as f32 + other_shift * other_size as f32;
                size += other_size;
                shift = total / size as f32;
            }
            clusters.push((shift, size));
        }
        let shifts =
            clusters.into_iter().flat_map(|(shift, size)| std::iter::repeat_n(shift, size));
        for ((_, id), shift) in wishes.into_iter().zip(shifts) {
            self.vertices[id].x += shift;
        }
    }
}
