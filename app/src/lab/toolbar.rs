//! The sliders, and the button that starts a real run.

use leptos::prelude::*;

use super::chart_panel::IGNORES_GRAIN;
use super::more::More;
use super::session::Session;
use super::sharing::actions;
use crate::engine::{self, Status};
use crate::widgets::{Glyph, Icon, Popover, Slider};

/// The id of the element, which takes the focus when Stop goes away.
pub const RUN_BUTTON: &str = "run-on-workers";

#[component]
pub fn Toolbar(session: Session) -> impl IntoView {
    view! {
        <div class="toolbar">
            <Sliders session />
            <div class="toolbar-actions">
                <Popover label="More" glyph=Glyph::Settings><More session /></Popover>
                <RunButton session />
            </div>
            {actions(session)}
        </div>
    }
    .into_any()
}

#[component]
pub fn Sliders(session: Session) -> impl IntoView {
    let workers = session.select(|state| i64::from(state.schedule.workers));
    let set_workers = move |workers: i64| session.state.write().schedule.workers = workers as u32;
    let max = workers.get_untracked().max(models::SLIDER_WORKERS.into());
    view! {
        <div class="toolbar-sliders">
            <Slider label="Workers (P)" min=1 max value=workers on_change=set_workers />
            <GrainSlider session />
            <ProgramSliders session />
        </div>
    }
    .into_any()
}

#[component]
fn GrainSlider(session: Session) -> impl IntoView {
    // `None` until a program has compiled, and `Some(None)` for one that ignores the grain.
    let reported = Memo::new(move |_| Some(session.simulation.pictures.last_good()?.report.grain));
    let grain = move || reported.get().flatten();
    let chosen = session.select(|state| state.grain);
    let value = Signal::derive(move || {
        chosen.get().or(grain().map(|grain| grain.value)).unwrap_or(1) as i64
    });
    let reason = Signal::derive(move || match reported.get() {
        None => Some("The program has not compiled yet.".to_string()),
        Some(None) => Some(IGNORES_GRAIN.to_string()),
        Some(Some(_)) => None,
    });
    view! {
        <Slider
            label="Grain"
            min=Signal::derive(move || grain().map_or(1, |grain| grain.min as i64))
            max=Signal::derive(move || grain().map_or(1024, |grain| grain.max as i64))
            value
            on_change=move |grain: i64| session.state.write().grain = Some(grain as u64)
            disabled_because=reason
        />
    }
    .into_any()
}

/// One for each macro that the program marks as a slider.
#[component]
fn ProgramSliders(session: Session) -> impl IntoView {
    let sliders = Memo::new(move |_| {
        let sliders = session.simulation.with_report(|report| report.sliders.clone());
        // The value in use changes throughout a drag, which must not replace the slider.
        let at_rest =
            |slider: protocol::Slider| protocol::Slider { value: slider.default, ..slider };
        sliders.unwrap_or_default().into_iter().map(at_rest).collect::<Vec<_>>()
    });
    let slider = move |protocol::Slider { name, description, min, max, default, .. }| {
        let name = StoredValue::new(name);
        let value = session
            .select(move |state| *state.sliders.get(&*name.read_value()).unwrap_or(&default));
        let set_value = move |value| {
            let sliders = &mut session.state.write().sliders;
            match value == default {
                true => sliders.remove(&*name.read_value()),
                false => sliders.insert(name.get_value(), value),
            };
        };
        view! { <Slider label=name.get_value() description min max value on_change=set_value /> }
    };
    let key = |slider: &protocol::Slider| format!("{slider:?}");
    view! { <For each=move || sliders.get() key children=slider /> }.into_any()
}

#[component]
fn RunButton(session: Session) -> impl IntoView {
    let obstacle = Memo::new(move |_| {
        if session.state.read().graph.is_some() {
            return Some("A task graph has no code to run.");
        }
        let simulation = session.simulation;
        (simulation.has_errors() && simulation.pictures.is_current())
            .then_some("Fix the errors first.")
    });
    let run = move |_| {
        if obstacle.get_untracked().is_none() {
            session.playback.pause();
            // The worker that compiles is the one that a long analysis holds up.
            if engine::status().get_untracked() == Status::Ready {
                session.simulation.pictures.stop_if_slow();
            }
            session.measurement.start(session.plan.get_untracked());
        }
    };
    view! {
        <button
            id=RUN_BUTTON
            class="button primary"
            aria-disabled=move || obstacle.get().is_some().to_string()
            title=obstacle
            on:click=run
        >
            <Icon glyph=Glyph::Bolt />
            "Run on workers"
        </button>
    }
    .into_any()
}
