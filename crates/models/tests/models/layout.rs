use models::graph::{Graph, Task};
use models::layout::{FOLD_ABOVE, FoldId, MAX_EDGES, MAX_NODES, Node, Scene, layout};
use proptest::prelude::*;

use crate::examples::{fib, flat_spawns, nested_spawns, skewed_loop, tasks};
use crate::generators::{Statement, build, dag, graph, seeded, statements};

/// Left, top, right and bottom, shrunk by more than any rounding.
fn extent(node: &Node) -> [f32; 4] {
    let (across, down) = (node.width / 2.0 - 0.05, node.height / 2.0 - 0.05);
    [node.centre.x - across, node.centre.y - down, node.centre.x + across, node.centre.y + down]
}

fn overlap(one: [f32; 4], other: [f32; 4]) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

fn contains(outer: [f32; 4], inner: [f32; 4]) -> bool {
    outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]
}

fn check(graph: &Graph, scene: &Scene) {
    let strands: usize = scene.nodes.iter().map(|node| node.strand_count as usize).sum();
    assert_eq!(strands, graph.strand_count());
    assert_eq!(scene.nodes.iter().map(|node| node.cost).sum::<u64>(), graph.work());
    let node_of = scene.nodes_of_strands(graph);
    for (id, node) in scene.nodes.iter().enumerate() {
        assert_eq!(node_of[node.strand as usize] as usize, id);
        assert!(contains([0.0, 0.0, scene.width, scene.height], extent(node)));
        assert!(scene.nodes[..id].iter().all(|other| !overlap(extent(node), extent(other))));
        for group in &scene.groups {
            let (x, y) = (group.corner.x, group.corner.y);
            let border = [x, y, x + group.width, y + group.height];
            assert!(contains(border, extent(node)) || !overlap(border, extent(node)));
        }
    }
    for edge in &scene.edges {
        let (from, to) = (&scene.nodes[edge.from as usize], &scene.nodes[edge.to as usize]);
        assert!(extent(from)[3] < extent(to)[1], "time flows down");
        assert!(edge.points.iter().all(|point| point.x.is_finite() && point.y.is_finite()));
    }
    let critical_nodes = scene.nodes.iter().filter(|node| node.critical).count();
    assert_eq!(scene.edges.iter().filter(|edge| edge.critical).count() + 1, critical_nodes);
}

/// Opens one fold after another, checking each scene.
fn explore(graph: &Graph, choice: usize) {
    let mut opened: Vec<FoldId> = Vec::new();
    let mut shown = 0;
    for _ in 0..4 {
        let scene = layout(graph, &opened);
        check(graph, &scene);
        assert!(scene.nodes.len() > shown && scene.nodes.len() < 400);
        shown = scene.nodes.len();
        let folds: Vec<FoldId> = scene.nodes.iter().filter_map(|node| node.fold).collect();
        opened.push(folds[choice % folds.len()]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nothing_overlaps_and_every_edge_is_drawn(graph in graph()) {
        prop_assume!(graph.strand_count() <= 400);
        let scene = layout(&graph, &[]);
        check(&graph, &scene);
        prop_assert_eq!(scene.nodes.len(), graph.strand_count());
        prop_assert_eq!(scene.edges.len(), graph.edges().count());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn long_programs_fold_and_open(part in statements(), choice in any::<usize>()) {
        let part = [part, vec![Statement::Spawn(Vec::new())]].concat();
        let repeats = FOLD_ABOVE / (build(&part).strand_count() - 2) + 1;
        explore(&build(&vec![part; repeats].concat()), choice);
    }
}

#[test]
fn small_fibs_fit_the_pane() {
    for n in 4..=6 {
        let scene = layout(&fib(n), &[]);
        assert!(
            scene.width <= 680.0 && scene.height <= 330.0,
            "{} x {}",
            scene.width,
            scene.height
        );
        assert_eq!(scene.groups[0].label, format!("fib({n})"));
    }
}

#[test]
fn large_graphs_of_every_shape_fold() {
    let ladder: Vec<_> = (1..5000).flat_map(|task| [(task, task + 1), (1, task + 1)]).collect();
    let ladder = tasks(&[1; 5000], &ladder);
    let deep = nested_spawns(50_000);
    for graph in [fib(18), flat_spawns(20_000, 1), deep, skewed_loop(4096, 1), ladder] {
        explore(&graph, 3);
    }
}

#[test]
fn an_opened_fold_can_be_closed_again() {
    let graph = fib(18);
    let fold = layout(&graph, &[]).nodes.iter().find_map(|node| node.fold).unwrap();
    let scene = layout(&graph, &[fold, FoldId { first: 7, last: u32::MAX }]);
    assert!(scene.groups.iter().filter_map(|group| group.opened).eq([fold]));
}

#[test]
fn a_scene_stays_bounded() {
    let every_frame: Vec<_> =
        (0..30_000).map(|frame| FoldId { first: frame, last: frame }).collect();
    assert!(layout(&fib(20), &every_frame).nodes.len() < MAX_NODES + 100);

    let dense: Vec<_> = (1..=200).flat_map(|to| (1..to).map(move |from| (from, to))).collect();
    let scene = layout(&tasks(&[1; 200], &dense), &[]);
    assert_eq!(
        (scene.edges.len(), scene.hidden_edges as usize),
        (MAX_EDGES, dense.len() - MAX_EDGES)
    );
}

#[test]
fn long_names_keep_what_tells_them_apart() {
    let labels = |names: [&str; 2]| {
        let tasks = names.map(|name| Task { name: name.into(), cost: 10_000_000_129 });
        let scene = layout(&Graph::from_tasks(tasks.into(), &[]).unwrap(), &[]);
        scene.nodes.into_iter().map(|node| node.label).collect::<Vec<_>>()
    };
    assert_eq!(
        labels(["workflow_step_0001", "workflow_step_0002"]),
        ["…01 · 1.00e10", "…02 · 1.00e10"]
    );
    assert_eq!(labels(["a", "align_the_second_lane_0042"])[1], "align_the_seco…_0042 · 1.00e10");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_edge_of_a_plain_graph_runs_through_a_task(graph in dag(30)) {
        let scene = layout(&graph, &[]);
        for ends in scene.edges.iter().flat_map(|edge| edge.points.windows(2)) {
            let (left, right) = (ends[0].x.min(ends[1].x), ends[0].x.max(ends[1].x));
            let stretch = [left, ends[0].y, right, ends[1].y];
            prop_assert!(scene.nodes.iter().all(|node| !overlap(stretch, extent(node))));
        }
    }
}
