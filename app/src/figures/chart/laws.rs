//! Charts of the laws that go with Amdahl's.

use charts::gallery;
use leptos::prelude::*;
use protocol::course::SpeedupSeries;

use super::serial_fraction_slider;
use super::view::ChartView;

#[component]
pub fn GustafsonChart(
    /// Where the slider starts.
    serial_fraction: f64,
    #[prop(into)] workers: Signal<u32>,
) -> impl IntoView {
    let fraction = RwSignal::new(serial_fraction);
    let chart = Memo::new(move |_| Some(gallery::gustafson(fraction.get(), workers.get())));
    view! {
        <ChartView chart>
            {serial_fraction_slider(fraction.into(), Callback::new(move |it| fraction.set(it)))}
        </ChartView>
    }
    .into_any()
}

#[component]
pub fn KarpFlattChart(series: Vec<SpeedupSeries>) -> impl IntoView {
    let chart = Memo::new(move |_| Some(gallery::karp_flatt(&series)));
    view! { <ChartView chart /> }.into_any()
}
