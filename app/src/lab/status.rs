//! One line under the sliders: work in progress, or what went wrong, or else something to try.

use std::time::Duration;

use charts::number;
use leptos::prelude::*;
use protocol::Progress;
use wasm_bindgen::JsCast;

use super::catalogue::OWN_PROGRAM;
use super::caveat::{Caveat, caveat};
use super::session::Session;
use super::toolbar::RUN_BUTTON;
use crate::engine::{self, Status};
use crate::experiment::{Unanswered, describe_progress};
use crate::widgets::{Glyph, Icon};

/// An analysis that takes longer than this may never end.
const SUSPICIOUSLY_LONG: Duration = Duration::from_secs(4);

#[derive(Clone, PartialEq)]
enum Line {
    Busy,
    Problem(String, Remedy),
    Caveat(Caveat),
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
    let dismissed = RwSignal::new(None);
    let line = Memo::new(move |_| {
        if let Status::Failed(reason) = status.get() {
            Line::Problem(reason, Remedy::RestartEngine)
        } else if session.measurement.stage().is_some() || is_analysing() {
            Line::Busy
        } else if let Some(problem) = session.measurement.problem.get() {
            Line::Problem(problem, Remedy::Dismiss)
        } else if let Some(Unanswered::Failed(reason)) = session.simulation.pictures.failure() {
            Line::Problem(reason, Remedy::AnalyseAgain)
        } else if let Some(caveat) =
            caveat(session).filter(|it| dismissed.get() != Some(it.heading))
        {
            Line::Caveat(caveat)
        } else {
            Line::Suggestion
        }
    });
    let suggestion_index = RwSignal::new(0);
    let content = move || match line.get() {
        Line::Busy => busy(session),
        Line::Problem(text, remedy) => problem(session, text, remedy),
        Line::Caveat(caveat) => caution(caveat, dismissed),
        // The first idea for a program of one's own is to paste one.
        Line::Suggestion if session.is_replaced.get() => {
            suggestion(&OWN_PROGRAM.things_to_try[1..], RwSignal::new(0))
        }
        Line::Suggestion => suggestion(session.entry.things_to_try, suggestion_index),
    };
    view! { <div class="status-line">{content}</div> }.into_any()
}

fn busy(session: Session) -> AnyView {
    let is_long = RwSignal::new(false);
    set_timeout(move || _ = is_long.try_set(true), SUSPICIOUSLY_LONG);
    let text = move || match (
        session.measurement.stage(),
        session.simulation.pictures.progress.get(),
    ) {
        (Some(stage), _) => stage.to_string(),
        (None, Some(Progress::Analysing { operations })) if is_long.get() => format!(
            "Still running after {} operations. It may be an endless loop: Stop shows where it is.",
            number::short(operations as f64)
        ),
        (None, progress) => progress.map_or("Working on the program…".into(), describe_progress),
    };
    let stop = move |_| {
        session.measurement.stop();
        session.tools.stop();
        session.simulation.pictures.stop_if_slow();
        focus_run_button();
    };
    view! {
        <div class="notice busy" data-testid="progress">
            <span class="spinner" hidden=move || session.measurement.stage().is_some() />
            {session.measurement.progress_bar()}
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

fn caution(Caveat { heading, text }: Caveat, dismissed: RwSignal<Option<&'static str>>) -> AnyView {
    let dismiss = move |_| {
        dismissed.set(Some(heading));
        focus_run_button();
    };
    view! {
        <div class="notice suggestion">
            <p role="status" data-testid="caveat"><b>{heading}</b>" "{text}</p>
            <button class="button quiet square" aria-label="Dismiss" title="Dismiss" on:click=dismiss>
                <Icon glyph=Glyph::Next />
            </button>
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
