//! What each worker did when: a row for each, with the player's cursor.

mod draw;
mod lanes;
mod plain;

use std::sync::Arc;

use charts::{TimeUnit, number};
use leptos::prelude::*;
use models::layout::{NodeId, Scene};
use models::player::{Activity, Frame, Segment, Summary};
use models::simulate::Policy;
use protocol::Drawing;
use web_sys::PointerEvent;

use self::lanes::Lanes;
pub use self::plain::{PlainRows, PlainTimeline};
use super::canvas::{Brush, Surface, pointer_position, use_palette};
use super::focus::{Focus, Subject};

#[component]
pub fn Timeline(
    #[prop(into)] drawing: Signal<Option<Arc<Drawing>>>,
    #[prop(into)] frame: Signal<Option<Arc<Frame>>>,
    #[prop(optional)] focus: Focus,
    /// Extends the axis to this time, so that two timelines can share a scale.
    #[prop(optional, into)]
    until: Signal<Option<u64>>,
    /// Gets the time under a click or a drag.
    on_seek: Callback<u64>,
) -> impl IntoView {
    let rows = Surface::new();
    let lanes = Memo::new(move |_| {
        Lanes::new(
            &drawing.get()?.summary,
            until.get().unwrap_or(0),
            rows.size.get(),
            rows.font_size.get(),
        )
    });
    let (names, marks) = paint(rows, lanes, drawing, focus);
    let past = move || Some(format!("inset(0 0 0 {}px)", lanes.get()?.column(frame.get()?.time)));

    let pointed = RwSignal::new(None::<(usize, Segment)>);
    let seek = move |event: &PointerEvent| {
        if let Some(lanes) = lanes.get_untracked().filter(|_| is_seeking(rows, event)) {
            on_seek.run(lanes.time_at(pointer_position(rows, event).0));
        }
    };
    let point = move |event: Option<&PointerEvent>| {
        let found = event.and_then(|event| {
            let (lanes, drawing) = (lanes.get_untracked()?, drawing.get_untracked()?);
            lanes.segment_at(&drawing.summary.timeline, pointer_position(rows, event))
        });
        let subject = found.and_then(|(_, segment)| {
            let node = segment.node?;
            Some(Subject::Node(
                node,
                drawing.get_untracked()?.scene.as_ref()?.nodes.get(node as usize)?.lines,
            ))
        });
        pointed.set(found);
        focus.hover(subject);
    };
    let drag = move |event: PointerEvent| {
        seek(&event);
        point(Some(&event).filter(|_| event.buttons() != 1));
    };
    let future = move || Some(lanes.get()?.veil(frame.get()?.time));
    let tooltip = move || {
        let ((worker, segment), lanes) = (pointed.get()?, lanes.get()?);
        let (start, end) = (lanes.column(segment.start), lanes.column(segment.end));
        let place = format!("--at:{}px", (start + end) / 2.0);
        let doing = describe(segment, &*drawing.get()?.scene.clone()?);
        let times =
            format!("{} to {}", lanes.unit.number(segment.start), lanes.unit.text(segment.end));
        Some(view! {
            <div class="figure-tooltip" style=place>
                <strong>{format!("Worker {worker} {doing}")}</strong>
                {times}
            </div>
        })
    };

    view! {
        <div class="timeline">
            <div
                class="timeline-rows"
                role="img"
                aria-label=move || drawing.get().map_or("Timeline".into(), |it| text_alternative(&it.summary))
                on:pointerdown=move |event| seek(&event)
                on:pointerup=move |event| seek(&event)
                on:pointermove=drag
                on:pointerleave=move |_| point(None)
            >
                <canvas node_ref=rows.canvas></canvas>
                <div class="timeline-future" style=move || future().unwrap_or_default()></div>
                <canvas node_ref=names.canvas style:clip-path=move || past().unwrap_or("inset(50%)".into())></canvas>
                <canvas node_ref=marks.canvas></canvas>
                {tooltip}
            </div>
            {legend(drawing, frame)}
        </div>
    }
    .into_any()
}

/// Keeps the rows painted. Gives the two layers above them: the labels, and the focus's marks.
fn paint(
    rows: Surface,
    lanes: Memo<Option<Lanes>>,
    drawing: Signal<Option<Arc<Drawing>>>,
    focus: Focus,
) -> (Surface, Surface) {
    let (marks, palette) = (Surface::new(), use_palette());
    Effect::new(move |_| {
        let palette = palette.read();
        let (brush, drawing) = (Brush::begin(rows, &palette)?, drawing.get()?);
        let (timeline, scene) = (&drawing.summary.timeline, drawing.scene.as_ref()?);
        draw::rows(&brush, lanes.read().as_ref()?, timeline, &|node| label(scene, node));
        Some(())
    });
    Effect::new(move |_| {
        let palette = palette.read();
        let (brush, subject, scene) =
            (Brush::begin(marks, &palette)?, focus.subject()?, drawing.get()?.scene.clone()?);
        let is_marked =
            |node| scene.nodes.get(node as usize).is_some_and(|it| subject.marks(node, it.lines));
        draw::marks(&brush, lanes.read().as_ref()?, &drawing.get()?.summary.timeline, is_marked);
        Some(())
    });

    // The veil would dim the labels with the bars, so they are written again above it.
    let names = Surface::new();
    Effect::new(move |_| {
        let palette = palette.read();
        let (brush, drawing) = (Brush::begin(names, &palette)?, drawing.get()?);
        let (timeline, scene) = (&drawing.summary.timeline, drawing.scene.as_ref()?);
        draw::veiled_names(&brush, lanes.read().as_ref()?, timeline, &|node| label(scene, node));
        Some(())
    });
    (names, marks)
}

fn legend(drawing: Signal<Option<Arc<Drawing>>>, frame: Signal<Option<Arc<Frame>>>) -> AnyView {
    let seeking = move || match drawing.get().is_none_or(|it| it.policy.has_deques()) {
        true => "stealing",
        false => "queuing",
    };
    let can_seek = move || {
        drawing.get().is_none_or(|it| {
            it.policy.has_deques()
                || matches!(it.policy, Policy::SharedQueue | Policy::ChunkedLoops)
        })
    };
    view! {
        <ul class="figure-legend">
            <li><i class="key-working"></i>"working"</li>
            <li hidden=move || !can_seek()><i class="key-stealing"></i>{seeking}</li>
            <Show when=move || drawing.get().is_some_and(|it| it.summary.totals.iter().any(|it| it.waiting > 0))>
                <li><i class="key-at-sync"></i>"at a sync"</li>
            </Show>
            <li><i class="key-idle"></i>"idle"</li>
            <li class="timeline-clock">{move || Some(clock(&drawing.get()?.summary, &*frame.get()?))}</li>
        </ul>
    }
    .into_any()
}

/// Whether a press, a lift or a move of the pointer asks for the time under it.
fn is_seeking(rows: Surface, event: &PointerEvent) -> bool {
    let is_finger = event.pointer_type() == "touch";
    match event.type_().as_str() {
        "pointerdown" => {
            rows.capture(event);
            // A finger that lands may be about to scroll the page.
            event.button() == 0 && !is_finger
        }
        "pointerup" => is_finger,
        _ => {
            let is_sideways = event.movement_x().abs() >= event.movement_y().abs();
            rows.has_captured(event) && event.buttons() == 1 && is_sideways
        }
    }
}

fn label(scene: &Scene, node: NodeId) -> Option<&str> {
    Some(&scene.nodes.get(node as usize)?.label)
}

fn clock(summary: &Summary, frame: &Frame) -> String {
    format!("time {}", TimeUnit::of(summary, 0).brief(frame.time))
}

fn describe(segment: Segment, scene: &Scene) -> String {
    let node = segment.node.and_then(|node| scene.nodes.get(node as usize));
    match (segment.activity, node) {
        (Activity::Working, Some(node)) => format!("runs {}", node.description),
        (Activity::Working, None) => "works".into(),
        (Activity::Stealing, _) => "looks for work".into(),
        (Activity::Waiting, _) => "waits at a sync".into(),
        (Activity::Idle, _) => "is idle".into(),
    }
}

fn text_alternative(summary: &Summary) -> String {
    let working: f64 = summary.totals.iter().map(|totals| totals.working as f64).sum();
    let available = summary.makespan.max(1) as f64 * summary.totals.len() as f64;
    format!(
        "Timeline, {}: {} over {}, working {} of the time, with {}.",
        summary.provenance.name(),
        number::counted(summary.totals.len() as u64, "worker"),
        TimeUnit::of(summary, 0).text(summary.makespan),
        number::percent(working / available),
        number::counted(summary.steals.into(), "steal"),
    )
}
