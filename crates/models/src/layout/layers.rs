//! Puts a scene's nodes in layers, after Sugiyama: long edges get a waypoint in each layer that they
//! cross, sweeps by barycentre and swaps untangle the layers, and each vertex moves towards its
//! neighbours.

use std::ops::Range;

use super::{Node, Scene};

/// Edges that would need more waypoints than this in all are drawn straight.
const MAX_WAYPOINTS: usize = 20_000;
const SWEEPS: usize = 8;
/// Two vertices with more pairs of edges than this are not worth comparing.
const MOST_PAIRS: usize = 256;
const NODE_GAP: f32 = 14.0;
const WAYPOINT_WIDTH: f32 = 6.0;

pub(super) struct Layers {
    /// The scene's nodes, and then the waypoints.
    pub vertices: Vec<Vertex>,
    pub rows: Vec<Vec<usize>>,
    /// Each edge's, among the vertices.
    pub waypoints: Vec<Range<usize>>,
}

#[derive(Default)]
pub(super) struct Vertex {
    pub layer: usize,
    pub x: f32,
    /// Its width, and the space that it keeps clear.
    pub room: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

/// Which neighbours pull on a vertex.
#[derive(Clone, Copy, PartialEq)]
enum Pull {
    Above,
    Below,
    Both,
}

impl Layers {
    pub fn arrange(scene: &Scene) -> Layers {
        let mut layers = Layers::new(scene);
        let in_turn = [Pull::Below, Pull::Above].into_iter().cycle().take(SWEEPS);
        in_turn.clone().for_each(|pull| layers.sweep(pull, true));
        for _ in 0..SWEEPS {
            if !layers.swap_neighbours() {
                break;
            }
        }
        in_turn.chain([Pull::Both; SWEEPS]).for_each(|pull| layers.sweep(pull, false));
        layers
    }

    fn new(scene: &Scene) -> Layers {
        let vertex = |(node, layer): (&Node, usize)| Vertex {
            layer,
            room: node.width + NODE_GAP,
            ..Vertex::default()
        };
        let mut vertices: Vec<Vertex> = scene.nodes.iter().zip(ranks(scene)).map(vertex).collect();
        let mut waypoints = Vec::new();
        for (from, to) in scene.edges.iter().map(|edge| (edge.from as usize, edge.to as usize)) {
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
        let mut layers = Layers { vertices, rows, waypoints };
        for layer in 0..depth {
            layers.settle(layers.rows[layer].iter().map(|&id| (0.0, id)).collect());
        }
        layers
    }

    /// Moves each layer in turn towards its neighbours.
    fn sweep(&mut self, pull: Pull, reorder: bool) {
        let depth = self.rows.len();
        let layer_at = |step| if pull == Pull::Below { depth - 1 - step } else { step };
        for layer in (0..depth).map(layer_at) {
            let wish = |&id: &usize| {
                let vertex = &self.vertices[id];
                let above = if pull == Pull::Below { &[][..] } else { &vertex.above[..] };
                let below = if pull == Pull::Above { &[][..] } else { &vertex.below[..] };
                let sum: f32 = above.iter().chain(below).map(|&other| self.vertices[other].x).sum();
                let count = above.len() + below.len();
                (if count == 0 { vertex.x } else { sum / count as f32 }, id)
            };
            let mut wishes: Vec<(f32, usize)> = self.rows[layer].iter().map(wish).collect();
            if reorder {
                wishes.sort_by(|first, second| first.0.total_cmp(&second.0));
                self.rows[layer] = wishes.iter().map(|&(_, id)| id).collect();
            }
            self.settle(wishes);
        }
    }

    /// Swaps vertices that stand side by side wherever fewer edges then cross. Whether it swapped any.
    fn swap_neighbours(&mut self) -> bool {
        let mut has_swapped = false;
        for layer in 0..self.rows.len() {
            for index in 1..self.rows[layer].len() {
                let (left, right) = (self.rows[layer][index - 1], self.rows[layer][index]);
                if self.crossings(right, left) < self.crossings(left, right) {
                    self.rows[layer].swap(index - 1, index);
                    let places = (self.vertices[right].x, self.vertices[left].x);
                    (self.vertices[left].x, self.vertices[right].x) = places;
                    has_swapped = true;
                }
            }
        }
        has_swapped
    }

    /// Among the edges of two vertices of one layer, if they stand in this order.
    fn crossings(&self, left: usize, right: usize) -> usize {
        let (left, right) = (&self.vertices[left], &self.vertices[right]);
        let among = |(ours, theirs): (&Vec<usize>, &Vec<usize>)| {
            if ours.len() * theirs.len() > MOST_PAIRS {
                return 0;
            }
            let x = |id: &usize| self.vertices[*id].x;
            ours.iter().map(|own| theirs.iter().filter(|other| x(other) < x(own)).count()).sum()
        };
        [(&left.above, &right.above), (&left.below, &right.below)].into_iter().map(among).sum()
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

/// Each node's layer. It goes as high as it can, and then as low as it can if that shortens more
/// edges than it lengthens.
fn ranks(scene: &Scene) -> Vec<usize> {
    // The edges are sorted by the node that they leave, and the nodes are in topological order.
    let mut layers = vec![0; scene.nodes.len()];
    let mut arrivals = vec![0; scene.nodes.len()];
    for edge in &scene.edges {
        let (from, to) = (edge.from as usize, edge.to as usize);
        layers[to] = layers[to].max(layers[from] + 1);
        arrivals[to] += 1;
    }
    for leaving in scene.edges.chunk_by(|first, second| first.from == second.from).rev() {
        let node = leaving[0].from as usize;
        let nearest = leaving.iter().map(|edge| layers[edge.to as usize]).min();
        if let Some(nearest) = nearest.filter(|_| leaving.len() > arrivals[node]) {
            layers[node] = nearest - 1;
        }
    }
    layers
}
