//! The graph in words, for tooltips and screen readers.

use charts::number::{self, counted};
use models::graph::CostUnit;
use models::layout::{Node, Scene};
use models::player::{Frame, NodeState, NodeView};

pub const KEYS: &str = "Up and Down move through the strands, and Enter selects one. \
    Plus and minus zoom, 0 fits, and Shift with an arrow pans.";

pub fn overview(scene: &Scene, frame: Option<&Frame>) -> String {
    let strands = scene.nodes.iter().map(|node| u64::from(node.strand_count)).sum();
    let mut text = format!("Task graph of {}", counted(strands, "strand"));
    if let Some(frame) = frame {
        let count = |state| frame.nodes.iter().filter(|node| node.state == state).count();
        let [done, running, ready] =
            [NodeState::Done, NodeState::Running, NodeState::Ready].map(count);
        let nodes = counted(scene.nodes.len() as u64, "node");
        text += &format!(". Of its {nodes}: {done} done, {running} running, {ready} ready");
    }
    text + "."
}

pub fn title(node: &Node) -> String {
    // A leading "the" marks a phrase; anything else may be a name, whose case matters.
    node.description
        .strip_prefix("the ")
        .map_or(node.description.clone(), |rest| format!("The {rest}"))
}

pub fn details(node: &Node, view: Option<NodeView>, unit: CostUnit) -> Vec<String> {
    let state = view.map(|view| match (view.state, view.worker) {
        (NodeState::Running, Some(worker)) => format!("Running on worker {worker}"),
        (NodeState::Done, Some(worker)) if node.strand_count == 1 => {
            format!("Run by worker {worker}")
        }
        (NodeState::Running | NodeState::Done, _) => "Done".into(),
        (NodeState::Ready, _) => "Ready to run".into(),
        (NodeState::Waiting, _) => "Waiting for an earlier strand".into(),
    });
    let lines = node.lines.map_or(String::new(), |lines| match lines.first == lines.last {
        true => format!(", line {}", lines.first),
        false => format!(", lines {} to {}", lines.first, lines.last),
    });
    let cost = Some(format!("Cost {}{lines}", number::cost(node.cost, unit)));
    let critical = node.critical.then(|| "On the critical path".into());
    let fold = node.fold.map(|_| "Click to open".into());
    [state, cost, critical, fold].into_iter().flatten().collect()
}
