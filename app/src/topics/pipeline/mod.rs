//! The pipeline lab: a listing, what it is transformed into, and its way through a core.

mod accumulators;
mod comparison;
mod diagram;
mod graph;
mod listing;
mod order;
mod pacing;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use charts::gallery;
use charts::number::{grouped, short};
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::Provenance::{Model, Simulated};
use models::knobs::Settings;
use models::pipeline::{Core, Machine, Problem, Study};

use super::{Panel, settings_card};
use crate::figures::{ChartView, Stepper, StepperBar};
use crate::widgets::metric;
use pacing::Errand;

/// In cycles.
const LONG_RUN: usize = 400;
/// The chart takes sixteen runs, which past this many cycles would keep the page busy.
const LONGEST_CHARTED: usize = 2000;
const REST: Duration = Duration::from_millis(400);

/// What the views share.
#[derive(Clone, Copy)]
struct Bench {
    panel: Panel,
    /// The last that worked, so that a half-typed line does not empty the page.
    study: Memo<Option<Arc<Study>>>,
    problem: Memo<Option<Problem>>,
    /// For the views that repeat the run many times: after a long run, these lag until changes rest.
    settled: Memo<Settings>,
    stepper: Stepper,
    elapsed: Memo<u32>,
}

pub fn view(panel: Panel) -> AnyView {
    let bench = Bench::new(panel);
    ignore_what_does_not_apply(panel);
    let cell = |name, class, draw: fn(Bench) -> AnyView| {
        panel.shows(name).then(|| panel.surroundings.cell(class, move || draw(bench)))
    };
    let stage = view! {
        <div class="pipeline-stage" class:stale=move || bench.problem.read().is_some()>
            {cell("listing", "pipeline-listing", listing::view)}
            {cell("order", "pipeline-order", order::view)}
            {cell("diagram", "pipeline-diagram", diagram::view)}
        </div>
        {(panel.shows("listing") || panel.shows("order")).then(|| verdict::view(bench))}
        {panel.shows("player").then(|| player(bench))}
        {panel.shows("metrics").then(|| metrics(bench))}
    }
    .into_any();
    let graph = cell("graph", "pipeline-graph", graph::view);
    let chart = cell("chart", "view-chart", chart);
    let cores = cell("cores", "topic-part pipeline-cores", comparison::view);
    if !panel.is_page() {
        return view! { {graph} {stage} {chart} {cores} }.into_any();
    }
    let row =
        panel.controls(&["example", "unroll", "schedule", "split", "core", "width", "forwarding"]);
    let rare = vec![
        panel.controls(&[
            "load_delay",
            "add_latency",
            "multiply_latency",
            "divide_latency",
            "branch_delay",
        ]),
        panel.controls(&["registers", "units", "window", "renaming", "prediction"]),
    ];
    let suggestion = move || bench.study.get().map_or("", |study| suggestion(&study));
    view! {
        {settings_card(row, suggestion.into_any(), Some(("Latencies, registers and prediction", rare.into_any())))}
        <section class="card" aria-label="Stages">{stage}</section>
        <div class="pipeline-pair" class:outdated=move || bench.problem.read().is_some()>
            <section class="card" aria-label="Dependence graph">{graph}</section>
            <section class="card" aria-label="Chart">{chart}</section>
            <section class="card" aria-label="The four cores">{cores}</section>
            <section class="card" aria-label="Accumulators">{accumulators::view()}</section>
        </div>
    }
    .into_any()
}

impl Bench {
    fn new(panel: Panel) -> Bench {
        let outcome = Memo::new(move |_| Study::of(&panel.settings.read()).map(Arc::new));
        let study = Memo::new(move |before: Option<&Option<Arc<Study>>>| {
            outcome.get().ok().or_else(|| before.cloned().flatten())
        });
        let cycles =
            move |_: Option<&u32>| study.get().map_or(0, |it| it.timing.cycles.len() as u32);
        let stepper = panel.stepper(Memo::new(cycles).into());
        let problem = Memo::new(move |_| outcome.get().err());
        let settled = settled(panel, study);
        Bench {
            panel,
            study,
            problem,
            settled,
            stepper,
            elapsed: Memo::new(move |_| stepper.position()),
        }
    }
}

fn settled(panel: Panel, study: Memo<Option<Arc<Study>>>) -> Memo<Settings> {
    let settled = RwSignal::new(panel.settings.get_untracked());
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        timer.flatten().inspect(|timer| timer.clear());
        let settings = panel.settings.get();
        let catch_up = move || _ = settled.try_set(settings);
        if study.get().is_some_and(|study| study.timing.cycles.len() > LONG_RUN) {
            return set_timeout_with_handle(catch_up, REST).ok();
        }
        catch_up();
        None
    });
    Memo::new(move |_| settled.get())
}

fn ignore_what_does_not_apply(panel: Panel) {
    let core = |settings: &Settings| Machine::of(settings).core;
    for name in ["window", "renaming"] {
        panel.ignore(name, move |settings| {
            (core(settings) != Core::OutOfOrder).then_some("Only an out-of-order core has this.")
        });
    }
    panel.ignore("schedule", move |settings| {
        (core(settings) == Core::Static)
            .then_some("This core always runs the list scheduler’s order.")
    });
}

fn suggestion(study: &Study) -> &'static str {
    let has_loop = study.execution.steps.len() > study.program.lines.len();
    match study.timing.stalls() {
        0 => "Nothing stalls now. Lengthen the load delay, or widen the issue.",
        _ if has_loop => "Unroll by 4, and then add the list scheduler.",
        _ => "Move instructions with the arrows, until nothing stalls.",
    }
}

fn player(Bench { study, stepper, elapsed, .. }: Bench) -> AnyView {
    let narrate =
        move |it: Arc<Study>| it.timing.narrate(&it.program, it.machine.core, elapsed.get());
    let narration = Signal::derive(move || study.get().map(narrate).unwrap_or_default());
    view! { <StepperBar stepper narration /> }.into_any()
}

fn metrics(bench: Bench) -> AnyView {
    let cell = |name, provenance, value: fn(&Study) -> String| {
        metric(
            name,
            provenance,
            Signal::derive(move || bench.study.get().map_or("–".into(), |it| value(&it))),
        )
    };
    let cells = vec![
        cell("Instructions", Model, |study| grouped(study.timing.passages.len() as u64)),
        cell("Registers wanted", Model, |study| study.registers_wanted.to_string()),
        cell("Span", Model, |study| grouped(study.graph().span())),
        cell("Cycles", Simulated, |study| grouped(study.timing.cycles.len() as u64)),
        cell("Stalls", Simulated, |study| grouped(study.timing.stalls() as u64)),
        cell("Per cycle", Simulated, |study| short(study.timing.instructions_per_cycle())),
    ];
    view! { <dl class="metrics" class:outdated=move || bench.problem.read().is_some()>{cells}</dl> }
        .into_any()
}

fn chart(bench: Bench) -> AnyView {
    let is_too_long = Memo::new(move |_| {
        bench.study.get().is_some_and(|study| study.timing.cycles.len() > LONGEST_CHARTED)
    });
    let content = move || {
        if is_too_long.get() {
            let limit = format!("The chart is for runs of up to {LONGEST_CHARTED} cycles.");
            return view! { <p class="hint">{limit}</p> }.into_any();
        }
        let worked_out = RwSignal::new(None);
        Effect::new(move || {
            let (mut errand, settings) = Errand::new(bench.settled);
            spawn_local(async move {
                let pause = async || errand.pause().await;
                if let Some(chart) = gallery::pipeline_cycles(&settings, pause).await {
                    worked_out.try_set(Some(chart));
                }
            });
        });
        let chart = Memo::new(move |_| worked_out.get());
        view! { <ChartView chart /> }.into_any()
    };
    content.into_any()
}
