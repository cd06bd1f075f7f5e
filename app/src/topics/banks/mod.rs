//! The banks lab: a loop's accesses, where they fall in memory, and when each bank serves them.

mod memory_map;
mod timeline;

use charts::gallery;
use charts::number::{grouped, short};
use leptos::prelude::*;
use models::Provenance::{Model, Simulated};
use models::banks::{Run, Walk};
use models::knobs::Settings;

use super::{Panel, settings_card};
use crate::figures::{ChartView, StepperBar};
use crate::widgets::metric;

pub fn view(panel: Panel) -> AnyView {
    let run = Memo::new(move |_| Run::of(&panel.settings.read()));
    let walk = Memo::new(move |_| Walk::of(&panel.settings.read()));
    let stepper = panel.stepper(Memo::new(move |_| run.read().cycles()).into());
    let position = Memo::new(move |_| stepper.position());
    let narration = Signal::derive(move || run.read().narrate(position.get()));
    let has_one_loop = |settings: &Settings| &**settings.text("pattern") == "stride";
    panel.ignore("interchange", move |it| {
        has_one_loop(it).then_some("A fixed stride is only one loop.")
    });

    let surroundings = panel.surroundings;
    let timeline = panel.shows("timeline").then(|| {
        surroundings
            .cell("banks-timeline", move || timeline::view(run, stepper, panel.shows("player")))
    });
    let player = panel.shows("player").then(|| view! { <StepperBar stepper narration /> });
    let map = panel.shows("memory").then(|| memory_map::view(run, walk, position));
    let source = panel.shows("source").then(|| {
        view! { <pre class="banks-source" tabindex="0" role="group" aria-label="The loop">{move || walk.get().source()}</pre> }
    });
    let side = (map.is_some() || source.is_some())
        .then(|| view! { <div class="banks-side">{source} {map}</div> });
    let metrics = panel.shows("metrics").then(|| metrics(run));
    let chart = panel.shows("chart").then(|| {
        surroundings.cell("view-chart", move || {
            let chart = Memo::new(move |_| Some(gallery::bank_rates(&panel.settings.read())));
            view! { <ChartView chart /> }.into_any()
        })
    });
    // A figure keeps the height that it opens with, so that the text does not move under a slider.
    let banks = move || run.read().memory.banks;
    let at_first = untrack(banks);
    let rows = move || format!("--banks:{at_first};--shown-banks:{}", banks());
    let stage =
        view! { <div class="banks-stage" style=rows>{side} {timeline}</div> {player} {metrics} };
    if !panel.is_page() {
        return view! { {stage} {chart} }.into_any();
    }
    let pattern = panel.text("pattern");
    let rows = view! {
        {panel.controls(&["pattern", "banks", "busy", "lanes"])}
        {move || panel.controls(knobs_of(&pattern.read()))}
    };
    view! {
        {settings_card(rows.into_any(), (move || suggestion(&pattern.read())).into_any(), None)}
        <section class="card" aria-label="Conflicts">{stage}</section>
        <section class="card" aria-label="Chart">{chart}</section>
    }
    .into_any()
}

fn knobs_of(pattern: &str) -> &'static [&'static str] {
    match pattern {
        "columns" => &["rows", "columns", "padding", "interchange"],
        "block" => &["side", "columns", "padding", "interchange"],
        "fft" => &["gap", "padding", "interchange"],
        _ => &["stride", "count", "padding", "interchange"],
    }
}

fn suggestion(pattern: &str) -> &'static str {
    match pattern {
        "columns" => {
            "When a column lies in one bank, try a word of padding, or interchange the loops."
        }
        "block" => {
            "Raise the busy time to 8, and find the least padding that removes every conflict."
        }
        "fft" => "Double the gap, stage by stage. Which cure helps more, and at which stages?",
        _ => "Set strides of 7, 8 and 9. Then go back to 8, and add one word of padding.",
    }
}

fn metrics(run: Memo<Run>) -> AnyView {
    let has_lanes = Memo::new(move |_| run.read().memory.lanes > 1);
    let cell = move |name, provenance, value: fn(&Run) -> String| {
        metric(name, provenance, Signal::derive(move || value(&run.read())))
    };
    let cells = vec![
        cell("Banks reached", Model, |run| {
            format!("{} of {}", run.banks_reached(), run.memory.banks)
        }),
        (move || match has_lanes.get() {
            true => cell("Among lanes", Model, |run| format!("{}-way", run.ways())),
            false => cell("Busy on average", Simulated, |run| short(run.banks_busy())),
        })
        .into_any(),
        cell("Rate limit", Model, |run| short(run.rate_bound())),
        cell("Cycles", Simulated, |run| grouped(run.cycles().into())),
        cell("Stalls", Simulated, |run| grouped(run.stalls().into())),
        cell("Words a cycle", Simulated, |run| short(run.rate())),
    ];
    view! { <dl class="metrics">{cells}</dl> }.into_any()
}
