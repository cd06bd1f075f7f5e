//! Saves a task graph as a picture or as DOT, and its schedule as a trace for Perfetto.

use std::sync::Arc;

use formats::graph::{Paints, StealArrow, to_svg};
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::layout::Scene;
use models::player::{Frame, NodeState, NodeView, Steal};
use protocol::graph_file::{ExportFormat, ExportRequest};
use protocol::{PictureId, Reply, Request};

use super::activity::{steal_arc, tint};
use super::camera::Camera;
use crate::download::{save_canvas, save_file, save_text};
use crate::engine::Asker;
use crate::experiment::{Unanswered, ask_for};
use crate::export::{Export, ExportMenu};
use crate::figures::canvas::Palette;
use crate::reader_files::canvas_of;

pub fn menu(
    scene: Signal<Option<Arc<Scene>>>,
    frame: Signal<Option<Arc<Frame>>>,
    picture: Signal<Option<PictureId>>,
    palette: Memo<Palette>,
) -> AnyView {
    let (asker, problem) = (Asker::new(), RwSignal::new(None::<String>));
    let svg = move || {
        let scene = scene.get()?;
        Some(to_svg(&scene, &paints(&palette.read(), &scene, frame.get().as_deref())))
    };
    let png = move || {
        let svg = svg()?;
        spawn_local(async move {
            let saved =
                canvas_of(&svg).await.and_then(|it| save_canvas("task-graph.png", &it).ok());
            problem.try_set(saved.is_none().then(|| "The picture could not be made.".into()));
        });
        Some(())
    };
    let from_engine = move |label, name: &'static str, format| {
        Export::new(label, move || {
            let request = Request::Export(ExportRequest { picture: picture.get()?, format });
            spawn_local(async move { _ = problem.try_set(save(asker, request, name).await.err()) });
            Some(())
        })
    };
    let exports = vec![
        Export::new("Picture (SVG)", move || save_file("task-graph.svg", &svg()?).ok()),
        Export::new("Picture (PNG)", png),
        from_engine("Graph (DOT)", "task-graph.dot", ExportFormat::Dot),
        from_engine("Trace for Perfetto (JSON)", "trace.json", ExportFormat::ChromeTrace),
    ];
    let complaint = move || problem.get().map(|it| view! { <p class="hint" role="alert">{it}</p> });
    view! { {complaint} <ExportMenu label="Export the graph" exports /> }.into_any()
}

async fn save(asker: Asker, request: Request, name: &str) -> Result<(), String> {
    let text = ask_for(asker, request, |reply| match reply {
        Reply::Export(text) => Some(text),
        _ => None,
    });
    match text.await {
        Ok(text) => save_text(name, &text).map_err(|_| "The file could not be saved.".into()),
        Err(Unanswered::Forgotten) => Err("Take a step in the player, and try again.".into()),
        Err(failure) => Err(failure.reason()),
    }
}

/// What has run so far has its worker's colour and number.
fn paints(palette: &Palette, scene: &Scene, frame: Option<&Frame>) -> Paints {
    let worker = |node: &NodeView| {
        let has_begun = matches!(node.state, NodeState::Running | NodeState::Done);
        let worker = usize::from(node.worker.filter(|_| has_begun)?);
        Some((worker, tint(palette, worker).hex()))
    };
    let camera = Camera::at_natural_size((scene.width.into(), scene.height.into()));
    let arrow = |steal: &Steal| {
        let colour = palette.worker(steal.thief.into()).hex();
        Some(StealArrow { curve: steal_arc(&camera, scene, steal)?, colour })
    };
    Paints {
        font_family: palette.chart.font_family.clone(),
        background: palette.surface.hex(),
        text: palette.ink.hex(),
        line: palette.pencil.hex(),
        critical: palette.accent.hex(),
        group: palette.line_strong.hex(),
        workers: frame.iter().flat_map(|frame| &frame.nodes).map(worker).collect(),
        steals: frame.iter().flat_map(|frame| &frame.recent_steals).filter_map(arrow).collect(),
    }
}
