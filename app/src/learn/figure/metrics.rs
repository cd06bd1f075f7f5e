//! A pane's row of numbers, each with where it came from.

use charts::number::{grouped, percent, short};
use leptos::prelude::*;
use models::{Provenance, laws};

use super::LivePane;
use crate::experiment::Simulation;
use crate::widgets::metric;

struct Metric {
    name: &'static str,
    provenance: Provenance,
    value: fn(Simulation) -> Option<String>,
}

const METRICS: [Metric; 7] = [WORK, SPAN, PARALLELISM, TIME, SPEEDUP, EFFICIENCY, STEALS];

pub fn metrics(pane: LivePane) -> AnyView {
    let cell = |&Metric { name, provenance, value }: &Metric| {
        let value = move || value(pane.simulation).unwrap_or_else(|| "–".into());
        metric(name, provenance, Signal::derive(value))
    };
    view! { <dl class="metrics">{METRICS.iter().map(cell).collect_view()}</dl> }.into_any()
}

const WORK: Metric = Metric {
    name: "Work",
    provenance: Provenance::Model,
    value: |simulation| Some(grouped(simulation.totals()?.work)),
};

const SPAN: Metric = Metric {
    name: "Span",
    provenance: Provenance::Model,
    value: |simulation| Some(grouped(simulation.totals()?.span)),
};

const PARALLELISM: Metric = Metric {
    name: "Parallelism",
    provenance: Provenance::Model,
    value: |simulation| Some(short(simulation.totals()?.parallelism())),
};

const TIME: Metric = Metric {
    name: "Time",
    provenance: Provenance::Simulated,
    value: |simulation| Some(grouped(simulation.pictures.drawing()?.summary.makespan)),
};

const SPEEDUP: Metric = Metric {
    name: "Speedup",
    provenance: Provenance::Simulated,
    value: |simulation| Some(format!("{}×", short(simulation.pictures.drawing()?.speedup))),
};

const EFFICIENCY: Metric = Metric {
    name: "Efficiency",
    provenance: Provenance::Simulated,
    value: |simulation| {
        let drawing = simulation.pictures.drawing()?;
        Some(percent(laws::efficiency(drawing.speedup, drawing.workers.into())))
    },
};

const STEALS: Metric = Metric {
    name: "Steals",
    provenance: Provenance::Simulated,
    value: |simulation| {
        let drawing = simulation.pictures.drawing()?;
        drawing.policy.has_deques().then(|| grouped(drawing.summary.steals.into()))
    },
};
