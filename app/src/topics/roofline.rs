//! The Roofline lab: one kernel under roofs that the reader can move.

use charts::Provenance;
use charts::gallery::{self, Placed};
use charts::number::short;
use leptos::prelude::*;
use models::roofline::Scenario;

use super::{Panel, settings_card};
use crate::figures::ChartView;
use crate::machine::use_machine;
use crate::route::Route;
use crate::widgets::metric;

pub fn draw(panel: Panel) -> AnyView {
    panel.ignore("tile", |settings| {
        (**settings.text("kernel") != *"tile")
            .then_some("Only the product of tiles has a tile size.")
    });
    panel.ignore("intensity", |settings| {
        (**settings.text("kernel") != *"any").then_some("This kernel has an intensity of its own.")
    });
    let machine = use_machine();
    let scenario =
        Memo::new(move |_| Scenario::new(&panel.settings.read(), Some(&machine.profile())));
    let chart = Memo::new(move |_| {
        let Scenario { roofs, kernel: label, intensity, limit } = scenario.get()?;
        let ceiling = roofs
            .lower_ceilings()
            .find(|&(_, peak)| peak == limit.peak_gflops)
            .map(|(name, _)| name);
        let kernel = Placed {
            label,
            intensity,
            provenance: Provenance::Model,
            limit,
            ceiling,
            measured: None,
        };
        Some(gallery::roofline(&roofs, None, &[kernel], 0))
    });
    if !panel.is_page() {
        return panel
            .surroundings
            .cell("view-chart", move || view! { <ChartView chart /> }.into_any());
    }
    let rows = vec![
        panel.controls(&["kernel", "precision", "code", "tile", "intensity"]),
        panel.controls(&["machine", "cores", "memory", "compute"]),
    ];
    let suggestion = view! {
        "Grow the tile until it passes the ridge. Then try faster memory, on each side of it. For real programs, open "
        <a href=Route::Lab { example: "ladder".into() }.href()>"the matrix ladder"</a>"."
    };
    view! {
        {settings_card(rows.into_any(), suggestion.into_any(), None)}
        <section class="card roofline-lab" aria-label="Roofline">
            <div class="view-chart"><ChartView chart /></div>
            {metrics(scenario)}
        </section>
    }
    .into_any()
}

fn metrics(scenario: Memo<Option<Scenario>>) -> AnyView {
    let cell = |name, value: fn(&Scenario) -> String| {
        let value = move || scenario.read().as_ref().map_or("–".into(), value);
        metric(name, Provenance::Model, Signal::derive(value))
    };
    let cells = vec![
        cell("Intensity", |it| format!("{} FLOP/byte", short(it.intensity))),
        cell("Ridge for this code", |it| format!("{} FLOP/byte", short(it.limit.ridge()))),
        cell("Limit", |it| format!("{} GFLOP/s", short(it.limit.attainable(it.intensity)))),
        cell("Held back by", |it| {
            if it.limit.is_memory_bound(it.intensity) { "Memory" } else { "Arithmetic" }.into()
        }),
    ];
    view! { <dl class="metrics">{cells}</dl> }.into_any()
}
