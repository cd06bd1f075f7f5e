//! A small task graph whose nodes are buttons.
//!
//! It is one stop for the Tab key. Left and right go through the nodes in reading order, and up
//! and down to the nearest node above or below.

use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;
use models::StrandId;
use models::graph::Graph;
use models::layout::{Edge, Group, Node};
use protocol::course::Board;

use crate::learn::dom::focus_first;

/// A scene that is wider than this wants more room than a column of text.
const BROAD: f32 = 400.0;

/// How a node looks, and what a screen reader adds to its name.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub class: String,
    pub state: String,
    /// `None` for a node that is not a toggle.
    pub is_pressed: Option<bool>,
}

pub struct Behaviour {
    pub look: Callback<StrandId, Look>,
    pub is_edge_marked: Callback<(StrandId, StrandId), bool>,
    /// Without one, the board is only a picture.
    pub on_pick: Option<Callback<StrandId>>,
}

pub fn view(Board { graph, scene }: &Board, behaviour: Behaviour) -> AnyView {
    let root = NodeRef::<Div>::new();
    let mut nodes = scene.nodes.clone();
    nodes.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y).then(a.centre.x.total_cmp(&b.centre.x)));
    let stop = RwSignal::new(nodes.first().map_or(0, |node| node.strand));
    let buttons =
        nodes.iter().map(|node| node_button(node, graph, stop, &behaviour)).collect_view();
    let edge = |edge: &Edge| {
        let [from, to] = [edge.from, edge.to].map(|node| scene.nodes[node as usize].strand);
        let is_marked = behaviour.is_edge_marked;
        view! {
            <g class="board-edge" class:marked=move || is_marked.run((from, to))>
                <path d=edge.path() />
                <path class="head" d=arrowhead(edge) />
            </g>
        }
    };
    let press = move |event: KeyboardEvent| {
        if let Some(next) = neighbour(&nodes, stop.get_untracked(), &event.key()) {
            event.prevent_default();
            focus_first(root, &format!("[data-strand='{next}']"));
        }
    };
    let is_picture = behaviour.on_pick.is_none();
    view! {
        <div class="board-scroll" tabindex=is_picture.then_some("0") role="group" aria-label="Task graph">
            <div class="board" class:broad={scene.width > BROAD} style=format!("--width:{};--height:{}", scene.width, scene.height) node_ref=root on:keydown=press>
                <svg viewBox=format!("0 0 {} {}", scene.width, scene.height) aria-hidden="true">
                    {scene.groups.iter().map(group).collect_view()}
                    {scene.edges.iter().map(edge).collect_view()}
                </svg>
                {buttons}
            </div>
        </div>
    }
    .into_any()
}

fn node_button(
    node: &Node,
    graph: &Graph,
    stop: RwSignal<StrandId>,
    behaviour: &Behaviour,
) -> AnyView {
    let (strand, on_pick, look_of) = (node.strand, behaviour.on_pick, behaviour.look);
    let look = Memo::new(move |_| look_of.run(strand));
    let name = format!("{}, cost {}", graph.name(strand), graph.cost(strand));
    let has_costs = graph.work() != graph.strand_count() as u64;
    let label = match node.label.as_str() {
        "" if has_costs => node.cost.to_string(),
        label => label.to_string(),
    };
    let unseen_name = node.label.is_empty().then(|| format!(" {}", graph.name(strand)));
    let Node { centre, width, height, .. } = node;
    view! {
        <button
            class=move || format!("board-node {}", look.read().class)
            style=format!("--x:{};--y:{};--w:{width};--h:{height}", centre.x, centre.y)
            data-strand=strand
            title=name
            aria-pressed=move || look.read().is_pressed.map(|is_pressed| is_pressed.to_string())
            tabindex=move || if on_pick.is_some() && stop.get() == strand { "0" } else { "-1" }
            on:focus=move |_| stop.set(strand)
            on:click=move |_| on_pick.into_iter().for_each(|on_pick| on_pick.run(strand))
        >
            {label}
            <span class="visually-hidden">{unseen_name}{move || look.get().state}</span>
        </button>
    }
    .into_any()
}

fn group(Group { corner, width, height, label, label_at, .. }: &Group) -> AnyView {
    view! {
        <rect class="board-group" x=corner.x y=corner.y width=*width height=*height rx="8" />
        <text x=label_at.x y=label_at.y>{label.clone()}</text>
    }
    .into_any()
}

fn arrowhead(edge: &Edge) -> String {
    let [.., before, tip] = edge.points[..] else { return String::new() };
    let base = tip.towards(before, 5.0);
    let (across, down) = ((base.y - tip.y) * 0.45, (tip.x - base.x) * 0.45);
    let corner = |side: f32| format!("L{:.1} {:.1}", base.x + side * across, base.y + side * down);
    format!("M{:.1} {:.1}{}{}z", tip.x, tip.y, corner(1.0), corner(-1.0))
}

/// The nodes are in reading order. At an edge of the board the focus stays where it is.
fn neighbour(nodes: &[Node], from: StrandId, key: &str) -> Option<StrandId> {
    let index = nodes.iter().position(|node| node.strand == from)?;
    let here = nodes[index].centre;
    let nearest = |direction: f32| {
        let beyond = nodes.iter().filter(|node| (node.centre.y - here.y) * direction > 1.0);
        beyond.min_by(|a, b| a.centre.distance(here).total_cmp(&b.centre.distance(here)))
    };
    let next = match key {
        "ArrowRight" => nodes.get(index + 1),
        "ArrowLeft" => nodes.get(index.wrapping_sub(1)),
        "ArrowDown" => nearest(1.0),
        "ArrowUp" => nearest(-1.0),
        "Home" => nodes.first(),
        "End" => nodes.last(),
        _ => return None,
    };
    Some(next.map_or(from, |node| node.strand))
}
