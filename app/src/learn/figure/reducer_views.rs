//! A loop's iterations, boxed by the view of a reducer that each updates.

use leptos::prelude::*;
use models::layout::Scene;
use models::player::{self, Frame, NodeState, ReducerView};

use super::{LivePane, Run};

pub fn reducer_views(LivePane { playback, .. }: LivePane, _: Run) -> AnyView {
    let boxes = move || {
        let (scene, frame) = (playback.scene().get()?, playback.frame().get()?);
        let views = player::reducer_views(&scene, &frame)?;
        let boxed = |(index, view)| view_box(index, view, &scene, &frame);
        Some(views.iter().enumerate().map(boxed).collect::<Vec<_>>())
    };
    view! {
        <span class="eyebrow" aria-hidden="true">"Views"</span>
        <ol aria-label="The reducer’s views" data-testid="reducer-views">{boxes}</ol>
    }
    .into_any()
}

fn view_box(index: usize, view: &ReducerView, scene: &Scene, frame: &Frame) -> AnyView {
    let nodes = scene.nodes.iter().zip(&frame.nodes);
    let own = nodes.take(view.nodes.end as usize).skip(view.nodes.start as usize);
    // The loop's splits and syncs have no label.
    let iterations = own.filter(|(node, _)| !node.label.is_empty()).map(|(node, seen)| {
        let is_done = seen.state == NodeState::Done;
        view! { <span class:done=is_done>{node.label.clone()}</span> }
    });
    let iterations: Vec<_> = iterations.collect();
    let standing = match index {
        0 => "original",
        _ if view.is_merged => "merged",
        _ => "new",
    };
    let class = format!("worker-{} {standing}", view.worker.unwrap_or(0) % 8);
    let width = iterations.len().max(1).to_string();
    view! { <li class=class style=("--iterations", width)><p>{iterations}</p><small>{standing}</small></li> }
        .into_any()
}
