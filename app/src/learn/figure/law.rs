//! Figures of a formula, which need no engine.

use charts::gallery::Amdahl;
use leptos::prelude::*;
use protocol::course::Law;

use super::Surroundings;
use crate::figures::{AmdahlChart, GustafsonChart, KarpFlattChart};
use crate::widgets::Slider;

pub fn view(law: Law, surroundings: Surroundings) -> AnyView {
    match law {
        Law::Amdahl { serial_fraction, overhead, workers } => {
            let start = Amdahl { serial_fraction, overhead };
            with_workers(workers, surroundings, move |workers| {
                view! { <AmdahlChart start workers /> }.into_any()
            })
        }
        Law::Gustafson { serial_fraction, workers } => {
            with_workers(workers, surroundings, move |workers| {
                view! { <GustafsonChart serial_fraction workers /> }.into_any()
            })
        }
        Law::KarpFlatt(series) => {
            let chart = move || view! { <KarpFlattChart series=series.clone() /> }.into_any();
            view! { <div class="pane">{surroundings.cell("view-chart", chart)}</div> }.into_any()
        }
    }
}

fn with_workers(
    start: u32,
    surroundings: Surroundings,
    chart: impl Fn(RwSignal<u32>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let workers = RwSignal::new(start);
    view! {
        <div class="figure-controls">
            <Slider
                label="Workers (P)"
                min=1
                max=i64::from(start.max(models::SLIDER_WORKERS))
                value=Signal::derive(move || i64::from(workers.get()))
                on_change=move |count: i64| workers.set(count as u32)
            />
        </div>
        <div class="pane">{surroundings.cell("view-chart with-sliders", move || chart(workers))}</div>
    }
    .into_any()
}
