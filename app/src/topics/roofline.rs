//! The Roofline lab: one kernel under roofs that the reader can move.

use charts::Provenance;
use charts::gallery::{self, Placed};
use leptos::prelude::*;
use models::roofline::Scenario;

use super::Panel;
use crate::figures::ChartView;
use crate::machine::use_machine;
use crate::route::Route;

pub fn draw(panel: Panel) -> AnyView {
    panel.ignore("tile", |settings| {
        (**settings.text("kernel") != *"tile")
            .then_some("Only the product of tiles has a tile size.")
    });
    panel.ignore("intensity", |settings| {
        (**settings.text("kernel") != *"any").then_some("This kernel has an intensity of its own.")
    });
    let machine = use_machine();
    let chart = Memo::new(move |_| {
        let Scenario { roofs, kernel: label, intensity, limit } =
            Scenario::new(&panel.settings.read(), Some(&machine.profile()))?;
        let kernel =
            Placed { label, intensity, provenance: Provenance::Model, limit, measured: None };
        Some(gallery::roofline(&roofs, None, &[kernel], 0))
    });
    if !panel.is_page() {
        return panel
            .surroundings
            .cell("view-chart", move || view! { <ChartView chart /> }.into_any());
    }
    view! {
        <section class="card roofline-lab" aria-label="Roofline">
            {panel.controls(&["kernel", "precision", "code", "tile", "intensity"])}
            {panel.controls(&["machine", "cores", "memory", "compute"])}
            <div class="view-chart">
                <ChartView chart>
                    <p class="hint">
                        "Grow the tile until it passes the ridge. Then try faster memory, on each side of it. For real programs, open "
                        <a href=Route::Lab { example: "ladder".into() }.href()>"the matrix ladder"</a>"."
                    </p>
                </ChartView>
            </div>
        </section>
    }
    .into_any()
}
