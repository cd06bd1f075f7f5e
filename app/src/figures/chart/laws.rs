//! Charts of the laws that go with Amdahl's.

use charts::{gallery, number};
use leptos::prelude::*;
use protocol::course::SpeedupSeries;

use super::view::ChartView;
use crate::widgets::Slider;

#[component]
pub fn GustafsonChart(
    /// Where the slider starts.
    serial_fraction: f64,
    #[prop(into)] workers: Signal<u32>,
) -> impl IntoView {
    /// The slider counts in thousandths.
    const STEPS: f64 = 1000.0;
    let fraction = RwSignal::new(serial_fraction);
    let chart = Memo::new(move |_| Some(gallery::gustafson(fraction.get(), workers.get())));
    view! {
        <ChartView chart>
            <Slider
                label="Serial fraction (s)"
                min=0
                max=1000
                favours_small=true
                value=Signal::derive(move || (fraction.get() * STEPS).round() as i64)
                value_text=Signal::derive(move || number::percent(fraction.get()))
                on_change=move |steps: i64| fraction.set(steps as f64 / STEPS)
            />
        </ChartView>
    }
    .into_any()
}

#[component]
pub fn KarpFlattChart(series: Vec<SpeedupSeries>) -> impl IntoView {
    let chart = Memo::new(move |_| Some(gallery::karp_flatt(&series)));
    view! { <ChartView chart /> }.into_any()
}
