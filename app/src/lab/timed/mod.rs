//! What can be learnt from the timed runs, a tab each.

mod forecast;
mod limiter;
mod limiter_words;
mod pins;
mod schedules;
mod workers;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::prediction::Prediction;
use super::session::Session;
use super::toolbar::RUN_BUTTON;
use crate::experiment::Timings;
use crate::timing::{caveat_list, sample_table};
use crate::widgets::{Glyph, Icon, Tab, TabPanel, Tabs};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Limiter,
    Forecast,
    Samples,
    Workers,
    Schedules,
    Pins,
}

#[component]
pub fn Experiments(session: Session, prediction: Prediction) -> impl IntoView {
    let tab = RwSignal::new(Page::Limiter);
    // Every page stays, so that a guess, a pin or a comparison outlasts a look at another.
    let page = move |page: Page, content: AnyView| {
        view! { <div class="experiment-page" hidden=move || tab.get() != page>{content}</div> }
            .into_any()
    };
    view! {
        <section class="card experiments" aria-label="Experiments" hidden=move || session.state.read().graph.is_some()>
            <header class="panel-header">
                <Tabs id="experiment" label="Experiments" selected=tab on_select=move |page: Page| tab.set(page) />
            </header>
            <TabPanel<Page> id="experiment" class="experiments-body" selected=tab>
                {page(Page::Limiter, limiter::view(session, prediction, tab))}
                {page(Page::Forecast, forecast::view(session, prediction, tab))}
                {page(Page::Samples, once_timed(session, samples))}
                {page(Page::Workers, workers::view(session))}
                {page(Page::Schedules, schedules::view(session))}
                {page(Page::Pins, pins::view(session))}
            </TabPanel<Page>>
        </section>
    }
    .into_any()
}

impl Tab for Page {
    const ALL: &'static [Page] =
        &[Page::Limiter, Page::Forecast, Page::Samples, Page::Workers, Page::Schedules, Page::Pins];

    fn label(self) -> &'static str {
        match self {
            Page::Limiter => "Why is it not faster?",
            Page::Forecast => "Prediction",
            Page::Samples => "Samples",
            Page::Workers => "Each worker",
            Page::Schedules => "Schedules",
            Page::Pins => "Before and after",
        }
    }
}

/// `content` once the program as it stands has been timed, and until then a way to time it.
fn once_timed(session: Session, content: fn(&Timings) -> AnyView) -> AnyView {
    let timings = Memo::new(move |_| session.current_timings());
    (move || timings.get().map_or_else(|| untimed(session), |timings| content(&timings))).into_any()
}

fn untimed(session: Session) -> AnyView {
    let text = move || match session.measurement.stage() {
        Some(tick) => tick.to_string(),
        None => "This needs real runs of the program as it stands.".into(),
    };
    // The toolbar's button knows when a program cannot run.
    let run = |_| {
        if let Some(button) = document().get_element_by_id(RUN_BUTTON) {
            button.unchecked_into::<web_sys::HtmlElement>().click();
        }
    };
    view! {
        <div class="timing-bar">
            <button class="button" hidden=move || session.measurement.stage().is_some() on:click=run><Icon glyph=Glyph::Bolt />"Measure it"</button>
            <p class="hint">{text}</p>
        </div>
    }
    .into_any()
}

fn samples(timings: &Timings) -> AnyView {
    let failures = timings.grain_failures.iter().map(|reason| {
        view! { <div class="notice"><p>"One grain was left out. "{reason.clone()}</p></div> }
    });
    let workers = timings.sweep_of_workers();
    view! {
        <p class="hint">
            "After a warm-up the rows take turns, so that a device which slows down slows them all. "
            "A diamond is one run, and the bar ends at the median. Speed is against the first row."
        </p>
        <div class="experiment-columns">
            <div class="timing-panel">
                <h3>"By workers"</h3>
                {sample_table(&workers)}
                {caveat_list(&workers)}
            </div>
            <div class="timing-panel" hidden=timings.grains.is_empty()>
                <h3>"By grain, on "{timings.most_workers().contender.label.clone()}</h3>
                {sample_table(&timings.grains)}
                {caveat_list(&timings.grains)}
                {failures.collect_view()}
            </div>
        </div>
    }
    .into_any()
}
