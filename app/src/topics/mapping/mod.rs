//! The mapping lab: descriptions, the choice for one task, and a stream of them, simulated and real.

mod choice;
mod describer;
mod descriptions;
mod lanes;
mod mechanisms;
mod results;
mod stream;
mod trial;
mod words;

use std::sync::Arc;

use charts::gallery;
use leptos::prelude::*;
use models::knobs::Settings;
use models::mapping::Scenario;
use models::mapping::experiment::Experiment;
use models::mapping::text::TextError;

use super::{Panel, settings_card};
use crate::figures::{ChartView, Stepper};
use crate::widgets::heading;

/// What the views share.
#[derive(Clone, Copy)]
struct Lab {
    panel: Panel,
    /// The last that could be read, so that a half-typed line does not empty the page.
    settings: Memo<Settings>,
    scenario: Memo<Arc<Scenario>>,
    /// With the name of the setting that it is in.
    problem: Memo<Option<(&'static str, TextError)>>,
    experiment: Memo<Arc<Experiment>>,
    /// Its position is the number of tasks that have been placed.
    stepper: Stepper,
}

pub fn view(panel: Panel) -> AnyView {
    let lab = Lab::new(panel);
    ignore_what_does_not_apply(panel);
    let cell = |name, class, draw: fn(Lab) -> AnyView| {
        panel.shows(name).then(|| panel.surroundings.cell(class, move || draw(lab))).into_any()
    };
    let stream = cell("stream", "mapping-stream", stream::view);
    let mechanisms = cell("mechanisms", "topic-part mapping-mechanisms", mechanisms::view);
    let choice = cell("choice", "topic-part mapping-choice", choice::view);
    let crossover = cell("crossover", "view-chart", crossover);
    let experiment = cell("experiment", "topic-part mapping-experiment", results::simulated);
    let trial = cell("trial", "topic-part mapping-trial", trial::view);
    let units = cell("units", "mapping-editors", descriptions::units);
    let tasks = cell("tasks", "mapping-editors", descriptions::tasks);
    if !panel.is_page() {
        return view! { {units} {tasks} {choice} {crossover} {stream} {mechanisms} {experiment} {trial} }
            .into_any();
    }
    let notice = move || {
        let (setting, error) = lab.problem.get()?;
        let label = panel.topic.knob(setting).map_or(setting, |knob| knob.label);
        let text =
            format!("{label}, line {}, has a mistake. The figures are from before it.", error.line);
        Some(view! { <div class="notice warning mapping-stale"><p>{text}</p></div> })
    };
    let row = panel.controls(&["stream", "noise", "threshold", "floor_size", "seed"]);
    let suggestion = "Press “Make it flap”, and then turn the mechanisms back on, one at a time. Which stops the switching?";
    view! {
        {settings_card(row, suggestion.into_any(), None)}
        <section class="card mapping-stage" aria-label="The run-time layer">{stream} {mechanisms}</section>
        <section class="card" aria-label="One task">
            {panel.controls(&["items", "latency", "throughput", "energy"])}
            {choice}
            {crossover}
        </section>
        <section class="card" aria-label="The experiment">
            {panel.controls(&["length", "share", "ranking_time", "shortfall", "rounds"])}
            <div class="mapping-pair">{experiment} {trial}</div>
        </section>
        <section class="card mapping-descriptions" aria-label="Descriptions">{units} {tasks}</section>
        {notice}
    }
    .into_any()
}

impl Lab {
    fn new(panel: Panel) -> Lab {
        let problem = Memo::new(move |_| Scenario::new(&panel.settings.read()).err());
        let settings = Memo::new(move |before: Option<&Settings>| match problem.read().is_some() {
            true => before.cloned().unwrap_or_else(|| Settings::defaults(panel.topic.knobs)),
            false => panel.settings.get(),
        });
        let scenario = Memo::new(move |_| Arc::new(read(&settings.read())));
        let experiment = Memo::new(move |_| Arc::new(scenario.read().simulate()));
        let has_player = panel.shows("stream");
        let last = Memo::new(move |_| if has_player { scenario.read().length as u32 } else { 0 });
        Lab { panel, settings, scenario, problem, experiment, stepper: panel.stepper(last.into()) }
    }
}

fn read(settings: &Settings) -> Scenario {
    Scenario::new(settings).expect("only readable settings are kept")
}

fn ignore_what_does_not_apply(panel: Panel) {
    for name in ["threshold", "variance"] {
        panel.ignore(name, |it| {
            (!it.flag("hysteresis")).then_some("Without hysteresis there is no threshold.")
        });
    }
    panel.ignore("floor_size", |it| (!it.flag("floor")).then_some("The size floor is off."));
}

fn crossover(lab: Lab) -> AnyView {
    let chart = Memo::new(move |_| Some(gallery::crossover(&lab.scenario.read())));
    view! { <ChartView chart /> }.into_any()
}
