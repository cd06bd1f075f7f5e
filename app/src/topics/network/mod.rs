//! The communication lab: traffic on a network, its timeline, and what it comes to.

mod draw;
mod numbers;
mod stage;
mod words;

use std::sync::Arc;

use charts::gallery;
use leptos::prelude::*;
use models::network::Experiment;

use super::{Panel, settings_card};
use crate::figures::ChartView;

/// For each scenario: its own knobs, and what to try.
#[rustfmt::skip]
const SCENARIOS: [(&str, &[&str], &str); 5] = [
    ("messages", &["pattern", "bytes"],
        "Change the network, and see which messages have to queue. All are the same size."),
    ("batching", &["items", "batch", "item_bytes", "item_time", "overlap"],
        "Put more items in each message. Then turn on overlap: is the largest batch still best?"),
    ("memory", &["placement", "access", "accesses", "migration", "local", "remote"],
        "Turn on migration, and find how many accesses repay it. Then let pairs share a page."),
    ("matmul", &["sharing", "order", "gflops"],
        "Find the number of processors past which it slows down. Then broadcast B, or grow the matrix."),
    ("fft", &["division", "frames", "points", "gflops"],
        "Give the pipeline 2, 4 and 8 processors. Then split the frames instead."),
];

pub fn lab(panel: Panel) -> AnyView {
    let experiment = Memo::new(move |_| Experiment::of(&panel.settings.read()));
    let run = Memo::new(move |_| Arc::new(experiment.get().run()));
    disable_what_is_ignored(panel);

    let scenario = panel.text("scenario");
    let chosen = move || SCENARIOS.into_iter().find(|(key, ..)| **key == **scenario.read());
    let controls = panel.is_page().then(|| {
        let rows = view! {
            {panel.controls(&["scenario", "topology", "processors", "startup", "bandwidth", "hop"])}
            {move || chosen().map(|(_, knobs, _)| untrack(|| panel.controls(knobs)))}
        };
        let suggestion = move || chosen().map(|(.., advice)| advice);
        settings_card(rows.into_any(), suggestion.into_any(), None)
    });
    let chart = move || {
        let chart = Memo::new(move |_| Some(gallery::communication(experiment.get())));
        view! { <ChartView chart /> }.into_any()
    };
    let part = move |view, class, content: Arc<dyn Fn() -> AnyView + Send + Sync>| {
        let cell = || panel.surroundings.cell(class, move || content());
        panel.shows(view).then(|| view! { <section class:card=panel.is_page()>{cell()}</section> })
    };
    view! {
        {controls}
        <section class="network-main" class:card=panel.is_page()>
            {stage::stage(panel, run)}
            {panel.shows("metrics").then(|| numbers::metrics(experiment, run))}
        </section>
        <div class="network-results">
            {part("chart", "view-chart", Arc::new(chart))}
            {part("topologies", "topic-part network-topologies", Arc::new(move || numbers::topologies(experiment)))}
        </div>
    }
    .into_any()
}

fn disable_what_is_ignored(panel: Panel) {
    panel.ignore("startup", |settings| {
        let is_shared = match &**settings.text("scenario") {
            "matmul" => settings.text("sharing").ends_with("cached"),
            scenario => scenario == "memory",
        };
        is_shared.then_some("Shared memory sends no messages, so nothing pays a start-up.")
    });
    panel.ignore("access", |settings| {
        settings.flag("migration").then_some("A page moves whether it is read or written.")
    });
}
