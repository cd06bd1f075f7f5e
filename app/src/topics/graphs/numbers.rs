//! The graph's headline figures, each with where it came from.

use charts::TimeUnit;
use charts::number::{cost, grouped, short};
use leptos::prelude::*;
use models::Provenance::{self, Measured, Model, Simulated};
use protocol::{Drawing, Totals};

use super::runs::Runs;
use crate::widgets::metric;

type Figure = (&'static str, Provenance, fn(&Totals, &Drawing) -> Option<String>);

/// A measured figure is given the real run's drawing, and the others the simulation's.
const FIGURES: [Figure; 9] = [
    ("Work", Model, |totals, drawing| Some(cost(totals.work, drawing.summary.unit))),
    ("Span", Model, |totals, drawing| Some(cost(totals.span, drawing.summary.unit))),
    ("Parallelism", Model, |totals, _| Some(short(totals.parallelism()))),
    ("Time", Simulated, time),
    ("Speedup", Simulated, speedup),
    ("Steals", Simulated, steals),
    ("Real time", Measured, time),
    ("Real speedup", Measured, speedup),
    ("Real steals", Measured, steals),
];

pub fn numbers(runs: Runs) -> AnyView {
    let cell = move |&(name, provenance, read): &Figure| {
        let value = move || {
            let drawing = match provenance {
                Measured => runs.measured.drawing(),
                _ => runs.simulation.pictures.drawing(),
            };
            read(&runs.simulation.totals()?, &*drawing?)
        };
        metric(name, provenance, Signal::derive(move || value().unwrap_or_else(|| "–".into())))
    };
    let is_long = move || {
        let unit = runs.simulation.pictures.with_drawing(|drawing| drawing.summary.unit);
        runs.simulation
            .totals()
            .zip(unit)
            .is_some_and(|(all, unit)| cost(all.work, unit).len() > 11)
    };
    let is_outdated = move || runs.simulation.pictures.failure().is_some();
    view! { <dl class="metrics" class:outdated=is_outdated class:long=is_long>{FIGURES.iter().map(cell).collect_view()}</dl> }
        .into_any()
}

fn time(_: &Totals, Drawing { summary, .. }: &Drawing) -> Option<String> {
    Some(TimeUnit::of(summary, 0).text(summary.makespan))
}

fn speedup(_: &Totals, drawing: &Drawing) -> Option<String> {
    Some(format!("{}×", short(drawing.speedup)))
}

fn steals(_: &Totals, drawing: &Drawing) -> Option<String> {
    drawing.policy.has_deques().then(|| grouped(drawing.summary.steals.into()))
}
