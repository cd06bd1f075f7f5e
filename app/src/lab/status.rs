//! One line under the sliders: work in progress, or what went wrong, or else something to try.

use charts::number;
use leptos::prelude::*;
use protocol::Progress;
use wasm_bindgen::JsCast;

use super::session::Session;
use super::toolbar::RUN_BUTTON;
use crate::engine::{self, Status};
use crate::experiment::{Query, Unanswered};
use crate::widgets::{Glyph, Icon};

#[derive(Clone, PartialEq)]
enum Line {
    Busy,
    Problem(String, Remedy),
    Suggestion,
}

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    RestartEngine,
    AnalyseAgain,
    Dismiss,
}

#[component]
pub fn StatusLine(session: Session) -> impl IntoView {
    let status = engine::status();
    let is_analysing =
        move || status.get() == Status::Ready && session.simulation.pictures.is_slow();
    let line = Memo::new(move |_| {
        if let Status::Failed(reason) = status.get() {
            Line::Problem(reason, Remedy::RestartEngine)
        } else if session.measurement.stage().is_some() || is_analysing() {
            Line::Busy
        } else if let Some(problem) = session.measurement.problem.get() {
            Line::Problem(problem, Remedy::Dismiss)
        } else if let Some(Unanswered::Failed(reason)) = session.simulation.pictures.failure() {
            Line::Problem(reason, Remedy::AnalyseAgain)
        } else {
            Line::Suggestion
        }
    });
    let suggestion_index = RwSignal::new(0);
    let content = move || match line.get() {
        Line::Busy => busy(session),
        Line::Problem(text, remedy) => problem(session, text, remedy),
        Line::Suggestion => suggestion(session.entry.things_to_try, suggestion_index),
    };
    view! { <div class="status-line">{content}</div> }.into_any()
}

/// Over a chart: the progress of a slow sweep, or why it has no answer.
pub fn sweep_status<T: Send + Sync + 'static>(query: Query<T>, purpose: &'static str) -> AnyView {
    let progress = query.progress;
    let failure = Memo::new(move |_| query.failure());
    let is_slow = Memo::new(move |_| query.is_pending() && progress.read().is_some());
    let text = move || match failure.get() {
        Some(failure) => failure.reason(),
        None => progress.get().map(describe_progress).unwrap_or_default(),
    };
    let act = move |_| if is_slow.get_untracked() { query.stop() } else { query.retry() };
    view! {
        <div class="notice sweep-status" hidden=move || !is_slow.get() && failure.read().is_none()>
            <span class="spinner" hidden=move || !is_slow.get() />
            <p>{purpose} {text}</p>
            <button class="button small" on:click=act>{move || if is_slow.get() { "Cancel" } else { "Try again" }}</button>
        </div>
    }
    .into_any()
}

fn describe_progress(progress: Progress) -> String {
    match progress {
        Progress::Analysing { operations } => {
            format!("Running the program: {} operations so far…", number::short(operations as f64))
        }
        Progress::Sweeping { done, total } => format!("Simulating: {done} of {total}…"),
    }
}

fn busy(session: Session) -> AnyView {
    let text = move || match session.measurement.stage() {
        Some(stage) => stage.to_string(),
        None => session
            .simulation
            .pictures
            .progress
            .get()
            .map_or("Working on the program…".into(), describe_progress),
    };
    let stop = move |_| {
        session.measurement.stop();
        session.simulation.pictures.stop_if_slow();
        focus_run_button();
    };
    view! {
        <div class="notice busy" data-testid="progress">
            <span class="spinner" />
            <p>{text}</p>
            <button class="button small" on:click=stop><Icon glyph=Glyph::Stop />"Stop"</button>
        </div>
    }
    .into_any()
}

fn problem(session: Session, text: String, remedy: Remedy) -> AnyView {
    let label = match remedy {
        Remedy::RestartEngine => "Restart the engine",
        Remedy::AnalyseAgain => "Try again",
        Remedy::Dismiss => "Dismiss",
    };
    let apply = move |_| {
        match remedy {
            Remedy::RestartEngine => engine::restart(),
            Remedy::AnalyseAgain => session.simulation.pictures.retry(),
            Remedy::Dismiss => session.measurement.problem.set(None),
        }
        focus_run_button();
    };
    view! {
        <div class="notice danger" role="alert">
            <p>{text}</p>
            <button class="button small" on:click=apply>{label}</button>
        </div>
    }
    .into_any()
}

fn suggestion(ideas: &'static [&'static str], index: RwSignal<usize>) -> AnyView {
    view! {
        <div class="notice suggestion">
            <Icon glyph=Glyph::Bulb />
            <p aria-live="polite" data-testid="suggestion">
                <b>"Try this. "</b>
                {move || ideas.get(index.get()).copied()}
            </p>
            <button
                class="button quiet square"
                aria-label="Next idea"
                title="Next idea"
                hidden={ideas.len() < 2}
                on:click=move |_| index.update(|index| *index = (*index + 1) % ideas.len())
            >
                <Icon glyph=Glyph::Next />
            </button>
        </div>
    }
    .into_any()
}

fn focus_run_button() {
    if let Some(button) = document().get_element_by_id(RUN_BUTTON) {
        let _ = button.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}
