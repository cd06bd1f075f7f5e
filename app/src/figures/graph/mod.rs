//! The task graph. It is two canvases, so that a step repaints only the nodes.

mod activity;
mod camera;
mod explorer;
mod export;
mod flags;
mod gestures;
mod structure;
mod words;

use std::sync::Arc;

use leptos::prelude::*;
use models::layout::{FoldId, NodeId, Scene};
use models::player::Frame;
use protocol::PictureId;
use web_sys::{KeyboardEvent, PointerEvent};

use self::camera::{Camera, Viewpoint};
use self::explorer::Explorer;
pub use self::flags::Flag;
use self::gestures::{Gestures, ZOOM_STEP};
use super::canvas::{Brush, Surface, pointer_position, use_palette};
use super::focus::Focus;
use crate::widgets::{Glyph, Icon, is_modified};

#[component]
pub fn TaskGraph(
    #[prop(into)] scene: Signal<Option<Arc<Scene>>>,
    /// Without one, the graph is drawn as it is before anything runs.
    #[prop(optional, into)]
    frame: Signal<Option<Arc<Frame>>>,
    /// Names what the frame is of, for scripts that wait for a new picture.
    #[prop(optional, into)]
    picture: Signal<Option<PictureId>>,
    #[prop(optional)] focus: Focus,
    /// The folds that the reader has opened. Lay the scene out again when they change.
    #[prop(optional)]
    opened_folds: RwSignal<Vec<FoldId>>,
    /// Gets the node that the reader clicks, which is then not selected.
    #[prop(optional)]
    on_pick: Option<Callback<NodeId>>,
    #[prop(optional)] flags: Signal<Vec<Flag>>,
    /// The node that an editor has selected.
    #[prop(optional)]
    marked: Signal<Option<NodeId>>,
) -> impl IntoView {
    let (below, above, palette) = (Surface::new(), Surface::new(), use_palette());
    let size =
        move || scene.get().map(|it| (it.width.into(), it.height.into())).unwrap_or_default();
    let gestures = Gestures::new(above, Signal::derive(size));
    let camera = gestures.camera;
    let explorer = Explorer::new(scene, gestures, focus, opened_folds, on_pick, flags, marked);
    Effect::new(move |_| {
        let palette = palette.read();
        structure::draw(&Brush::begin(below, &palette)?, &camera.get(), &*scene.get()?);
        Some(())
    });
    Effect::new(move |_| {
        let palette = palette.read();
        let (brush, frame) = (Brush::begin(above, &palette)?, frame.get());
        let (camera, scene) = (camera.get(), scene.get()?);
        activity::draw(&brush, &camera, &scene, frame.as_deref(), focus.subject());
        flags::draw(&brush, &camera, &scene, &flags.read());
        flags::draw_mark(&brush, &camera, scene.nodes.get(marked.get()? as usize)?);
        Some(())
    });

    let node_under = move |event: &PointerEvent| explorer.node_at(pointer_position(above, event));
    let point = move |event: PointerEvent| {
        explorer.point_at(if gestures.drag(&event) { None } else { node_under(&event) });
    };
    let lift = move |event: PointerEvent| {
        if gestures.release(&event) {
            explorer.activate(node_under(&event));
        }
    };
    let leave = move |event: PointerEvent| {
        // A finger leaves as soon as it lifts, and should still get its tooltip.
        if event.pointer_type() != "touch" {
            explorer.point_at(None);
        }
    };
    let press_key = move |event: KeyboardEvent| {
        if !is_modified(&event) && (gestures.key(&event) || explorer.key(&event)) {
            event.prevent_default();
        }
    };
    let overview = move || scene.get().map(|scene| words::overview(&scene, frame.get().as_deref()));

    view! {
        <div class="graph" data-testid="graph" data-picture=move || picture.get().map(|id| id.0.to_string())>
            <div
                class="graph-view"
                class:zoomed=move || !camera.read().is_fitted()
                class:pointing=move || explorer.pointed.read().is_some()
                tabindex="0"
                role="application"
                aria-roledescription="task graph"
                aria-label=move || overview().unwrap_or("Task graph".into())
                aria-description=words::KEYS
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=point
                on:pointerup=lift
                on:pointercancel=move |event| _ = gestures.release(&event)
                on:pointerleave=leave
                on:blur=move |_| explorer.point_at(None)
                on:wheel=move |event| gestures.wheel(&event)
                on:keydown=press_key
            >
                <canvas node_ref=below.canvas aria-hidden="true"></canvas>
                <canvas node_ref=above.canvas aria-hidden="true"></canvas>
                <div aria-live="polite">{tooltip(explorer, camera, above, scene, frame)}</div>
            </div>
            <div class="graph-bar">
                {legend(scene)}
                <div class="graph-tools">
                    {view_tools(gestures, opened_folds)}
                    {export::menu(scene, frame, picture, palette)}
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn tooltip(
    explorer: Explorer,
    camera: Memo<Camera>,
    surface: Surface,
    scene: Signal<Option<Arc<Scene>>>,
    frame: Signal<Option<Arc<Frame>>>,
) -> AnyView {
    let tooltip = Memo::new(move |_| {
        let (id, scene) = (explorer.pointed.get()? as usize, scene.get()?);
        let (node, camera) = (scene.nodes.get(id)?, camera.get());
        let view = frame.get().and_then(|frame| frame.nodes.get(id).copied());
        let place =
            tooltip_place(camera.pixel(node.centre), camera.size_of(node).1, surface.size.get());
        Some((place, words::title(node), words::details(node, view, scene.unit)))
    });
    let tooltip_view = move || {
        let (place, title, details) = tooltip.get()?;
        let lines = details.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
        Some(
            view! { <div class="figure-tooltip" style=place><strong>{title}</strong> {lines}</div> },
        )
    };
    tooltip_view.into_any()
}

fn view_tools(gestures: Gestures, opened_folds: RwSignal<Vec<FoldId>>) -> AnyView {
    view! {
        <Show when=move || !opened_folds.read().is_empty()>
            <button class="button small quiet" on:click=move |_| opened_folds.update(|it| _ = it.pop())>
                "Close fold"
            </button>
        </Show>
        {tool("Zoom out", "−", Glyph::Minus, move || gestures.zoom(1.0 / ZOOM_STEP))}
        {tool("Zoom in", "+, or Ctrl and the wheel", Glyph::Plus, move || gestures.zoom(ZOOM_STEP))}
        {tool("Fit the graph", "0", Glyph::Fit, move || gestures.viewpoint.set(Viewpoint::FIT))}
    }
    .into_any()
}

fn legend(scene: Signal<Option<Arc<Scene>>>) -> AnyView {
    let hidden_edges = move || {
        let count = scene.get().map(|scene| scene.hidden_edges).filter(|&count| count > 0)?;
        Some(
            view! { <li>{format!("{} not drawn", charts::number::counted(count.into(), "edge"))}</li> },
        )
    };
    view! {
        <ul class="figure-legend">
            <li><i class="key-waiting"></i>"waiting"</li>
            <li><i class="key-ready"></i>"ready"</li>
            <li><i class="key-running"></i>"running"</li>
            <li><i class="key-done"></i>"done"</li>
            <li><i class="key-critical"></i>"critical path"</li>
            <li><i class="key-steal"></i>"steal"</li>
            {hidden_edges}
        </ul>
    }
    .into_any()
}

fn tool(name: &'static str, key: &str, glyph: Glyph, action: impl Fn() + 'static) -> AnyView {
    let title = format!("{name} ({key})");
    view! {
        <button class="button small quiet square" aria-label=name title=title on:click=move |_| action()>
            <Icon glyph />
        </button>
    }
    .into_any()
}

/// Beside the node, towards the middle of the view.
fn tooltip_place((x, y): (f64, f64), node_height: f64, (width, height): (f64, f64)) -> String {
    let gap = node_height / 2.0 + 10.0;
    let side = if y < height / 2.0 {
        format!("top:{}px", y + gap)
    } else {
        format!("bottom:{}px", height - y + gap)
    };
    format!("{side};left:{x}px;translate:-{:.0}%", (100.0 * x / width).clamp(0.0, 100.0))
}
