//! The animated network, its timeline, and the player that moves them both.

use std::sync::Arc;

use leptos::prelude::*;
use models::network::{Doing, Layout, Run, Span, Step};
use models::player::{Activity, Row, Segment, Timeline};

use super::{draw, words};
use crate::figures::{Brush, PlainRows, PlainTimeline, Stepper, StepperBar, Surface, use_palette};
use crate::theme::prefers_reduced_motion;
use crate::topics::Panel;

/// With more transfers than this, their arrows would hide the timeline.
const MOST_ARROWS: usize = 64;

pub fn stage(panel: Panel, run: Memo<Arc<Run>>) -> AnyView {
    let steps = Memo::new(move |_| run.read().steps());
    let stepper = panel.stepper(Signal::derive(move || steps.read().len() as u32 - 1));
    let position = Memo::new(move |_| stepper.position() as usize);
    let has_player = panel.shows("player");
    let time = Memo::new(move |_| match has_player {
        true => time_shown(stepper, &steps.read()),
        false => run.read().time,
    });
    // At the end nothing is on its way, so a change would seem to do nothing.
    let replay = move |_: &(), _: Option<&()>, _| {
        if panel.is_page() && untrack(|| stepper.progress()) >= 1.0 && !prefers_reduced_motion() {
            stepper.play();
        }
    };
    Effect::watch(move || run.with(|_| ()), replay, false);

    let timeline = move || {
        let rows = Memo::new(move |_| Arc::new(rows(&run.read())));
        let on_seek = Callback::new(move |time| {
            let later = steps.read_untracked().partition_point(|step| step.time <= time);
            stepper.go_to(later.saturating_sub(1) as u32);
        });
        let legend = ["computing", "start-up", "waiting"];
        view! { <PlainTimeline rows time=time.into() legend on_seek /> }.into_any()
    };
    let narration = Signal::derive(move || {
        steps
            .read()
            .get(position.get())
            .map(|step| words::narration(&run.read(), step))
            .unwrap_or_default()
    });
    let cell = panel.surroundings;
    view! {
        <div class="network-stage">
            {panel.shows("network").then(|| cell.cell("network-picture", move || picture(run, time)))}
            {panel.shows("timeline").then(|| cell.cell("network-timeline", timeline))}
        </div>
        {has_player.then(|| view! { <StepperBar stepper narration /> })}
    }
    .into_any()
}

fn picture(run: Memo<Arc<Run>>, time: Memo<u64>) -> AnyView {
    let (surface, palette) = (Surface::new(), use_palette());
    let network = Memo::new(move |_| run.read().network);
    let layout = Memo::new(move |_| Layout::new(network.get(), surface.size.get()));
    Effect::new(move |_| {
        let palette = palette.read();
        draw::network(&Brush::begin(surface, &palette)?, &layout.read(), &run.read(), time.get());
        Some(())
    });
    view! {
        <div class="network-canvas" role="img" aria-label=move || words::describe(network.get())>
            <canvas node_ref=surface.canvas></canvas>
        </div>
        <ul class="figure-legend">
            <li><i class="key-moving"></i>"moving, in its sender’s colour"</li>
            <li><i class="key-blocked"></i>"blocked"</li>
            <li hidden=move || run.read().homes.is_empty()><i class="key-page"></i>"a page"</li>
            <li><i class="key-load"></i>"thicker with use"</li>
        </ul>
    }
    .into_any()
}

/// While it plays, time runs on from the step that is being told towards the next.
fn time_shown(stepper: Stepper, steps: &[Step]) -> u64 {
    let position = (stepper.position() as usize).min(steps.len() - 1);
    let now = steps[position].time;
    match steps.get(position + 1) {
        Some(next) if stepper.is_playing() && !prefers_reduced_motion() => {
            let exact = stepper.progress() * f64::from(stepper.last_position());
            let start = (position as f64 - 0.5).max(0.0);
            let share = (exact - start) / (position as f64 + 0.5 - start);
            now + (share.clamp(0.0, 0.999) * (next.time - now) as f64) as u64
        }
        _ => now,
    }
}

fn rows(run: &Run) -> PlainRows {
    let mut names = Vec::new();
    let mut segment = |&Span { start, end, doing }: &Span| {
        let (activity, node) = match doing {
            Doing::Computing(name) => {
                names.push(name);
                (Activity::Working, Some(names.len() as u32 - 1))
            }
            // The timeline draws these as a pale bar and a thin line.
            Doing::StartingUp => (Activity::Waiting, None),
            Doing::Waiting => (Activity::Stealing, None),
        };
        Segment { start, end, activity, node }
    };
    let rows =
        run.spans.iter().map(|spans| Row::Segments(spans.iter().map(&mut segment).collect()));
    let timeline = Timeline { start: 0, end: run.time, rows: rows.collect(), steals: Vec::new() };
    let few = run.transfers.iter().filter(|_| run.transfers.len() <= MOST_ARROWS);
    let arrows = few.map(|it| [(it.from, it.arrived - it.duration), (it.to, it.arrived)]).collect();
    let description = format!("Timeline, simulated. {}", words::summary(run));
    PlainRows { timeline, names, arrows, description }
}
