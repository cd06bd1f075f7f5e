//! Where each step of the adaptive run went: its size above, and a lane for each unit.

use std::fmt::Write;

use leptos::prelude::*;
use models::mapping::experiment::{Experiment, Record};
use models::mapping::{Unit, UnitSet};

use super::words;

pub fn lanes(experiment: &Experiment) -> AnyView {
    let run = experiment.adaptive();
    let (records, count) = (&run.records, run.records.len());
    let lane = |(index, unit): (usize, &Unit)| {
        let is_here = |units: UnitSet| units.contains(index);
        let share = |record: &Record| if record.units.is_split() { 0.5 } else { 1.0 };
        let ran = bars(records.iter().map(|it| is_here(it.units).then(|| share(it))));
        let is_passed_over =
            |it: &Record| it.reason.passed_over().is_some_and(is_here) && !is_here(it.units);
        row(
            &unit.name,
            "unit",
            count,
            ran,
            bars(records.iter().map(|it| is_passed_over(it).then_some(1.0))),
        )
    };
    let switches = bars(records.iter().map(|record| record.has_switched.then_some(1.0)));
    let label = format!("Where each of {count} steps ran, with {}", words::switches(run.switches));
    view! {
        <div class="mapping-lanes" role="img" aria-label=label>
            {row("Relative size", "size", count, bars(sizes(experiment).into_iter().map(Some)), String::new())}
            {experiment.platform.units.iter().enumerate().map(lane).collect_view()}
            {row("Switches", "switches", count, switches, String::new())}
        </div>
    }
    .into_any()
}

fn row(name: &str, kind: &'static str, count: usize, solid: String, faint: String) -> AnyView {
    view! {
        <span>{name.to_owned()}</span>
        <svg class=kind viewBox=format!("0 0 {count} 1") preserveAspectRatio="none">
            <path class="faint" d=faint />
            <path d=solid />
        </svg>
    }
    .into_any()
}

/// A bar of each height, from 0 to 1, side by side.
fn bars(heights: impl Iterator<Item = Option<f64>>) -> String {
    let mut path = String::new();
    for (index, height) in heights.enumerate() {
        if let Some(height) = height {
            let _ = write!(path, "M{index} 1v-{height:.3}h1V1z");
        }
    }
    path
}

/// Operations, on a logarithmic scale from the smallest step to the largest.
fn sizes(experiment: &Experiment) -> Vec<f64> {
    const LOWEST: f64 = 0.12;
    let steps = experiment.steps.iter();
    let sizes: Vec<f64> =
        steps.map(|step| step.shape.task(&experiment.tasks).operations.ln()).collect();
    let least = sizes.iter().copied().fold(f64::INFINITY, f64::min);
    let range = sizes.iter().fold(f64::MIN_POSITIVE, |range, size| range.max(size - least));
    sizes.iter().map(|size| LOWEST + (1.0 - LOWEST) * (size - least) / range).collect()
}
