//! The timeline for a model that is no task graph. Its times are nanoseconds.

use std::sync::Arc;

use charts::{Axis, Scale, TimeUnit};
use leptos::prelude::*;
use models::player::Timeline;
use web_sys::PointerEvent;

use super::lanes::Lanes;
use super::{draw, is_seeking};
use crate::figures::canvas::{Brush, Surface, pointer_position, use_palette};

#[derive(Clone, Debug, PartialEq)]
pub struct PlainRows {
    /// A segment's node indexes `names`.
    pub timeline: Timeline,
    pub names: Vec<&'static str>,
    /// From a row and a time, to another.
    pub arrows: Vec<[(usize, u64); 2]>,
    /// For a reader who cannot see it.
    pub description: String,
}

#[component]
pub fn PlainTimeline(
    rows: Memo<Arc<PlainRows>>,
    /// Places the cursor.
    time: Signal<u64>,
    /// What the full bars, the pale bars and the thin lines stand for.
    legend: [&'static str; 3],
    /// Gets the time under a click or a drag.
    on_seek: Callback<u64>,
) -> impl IntoView {
    let (surface, palette) = (Surface::new(), use_palette());
    let lanes = Memo::new(move |_| {
        let Timeline { end, ref rows, .. } = rows.get().timeline;
        let unit = TimeUnit::of_nanoseconds(end);
        let axis = Axis::new("", Scale::Linear).from(0.0).up_to(unit.count(end as f64));
        Lanes::along(&axis, unit, rows.len(), surface.size.get(), surface.font_size.get())
    });
    Effect::new(move |_| {
        let palette = palette.read();
        let (brush, rows, lanes) = (Brush::begin(surface, &palette)?, rows.get(), lanes.get()?);
        draw::rows(&brush, &lanes, &rows.timeline, &|node| rows.names.get(node as usize).copied());
        for ends in &rows.arrows {
            let [from, to] = ends.map(|(row, time)| (lanes.column(time), lanes.middle(row)));
            brush.line(&[from, to], 0.0);
            brush.stroke(palette.ink.faded(0.45), 1.0);
            brush.arrowhead(from, to, 5.5);
            brush.fill(palette.ink);
        }
        Some(())
    });
    let seek = move |event: PointerEvent| {
        if let Some(lanes) = lanes.get_untracked().filter(|_| is_seeking(surface, &event)) {
            on_seek.run(lanes.time_at(pointer_position(surface, &event).0));
        }
    };
    let future = move || Some(lanes.read().as_ref()?.veil(time.get()));
    let [working, pale, thin] = legend;

    view! {
        <div class="timeline">
            <div
                class="timeline-rows"
                role="img"
                aria-label=move || rows.read().description.clone()
                on:pointerdown=seek
                on:pointerup=seek
                on:pointermove=seek
            >
                <canvas node_ref=surface.canvas></canvas>
                <div class="timeline-future" style=move || future().unwrap_or_default()></div>
            </div>
            <ul class="figure-legend">
                <li><i class="key-working"></i>{working}</li>
                <li><i class="key-at-sync"></i>{pale}</li>
                <li><i class="key-stealing"></i>{thin}</li>
                <li class="timeline-clock">{move || Some(lanes.read().as_ref()?.unit.text(time.get()))}</li>
            </ul>
        </div>
    }
    .into_any()
}
