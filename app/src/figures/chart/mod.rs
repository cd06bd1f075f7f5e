//! The charts, with their own controls. What they plot is decided in `charts::gallery`.

mod export;
mod laws;
mod probe;
mod view;

use std::sync::Arc;

use charts::gallery::{self, Amdahl, MeasuredTime};
use charts::{Scale, TimeUnit, number};
use leptos::prelude::*;
use models::player::Frame;
use protocol::{Drawing, GrainSweep, SpeedupSweep, Totals};

pub use self::laws::{GustafsonChart, KarpFlattChart};
pub use self::view::ChartView;
use crate::widgets::Slider;

/// The sliders count in thousandths.
const STEPS: f64 = 1000.0;

#[component]
pub fn SpeedupChart(
    #[prop(into)] sweep: Signal<Option<SpeedupSweep>>,
    #[prop(into)] workers: Signal<u32>,
    /// For the size that was swept.
    #[prop(optional, into)]
    measured: Signal<Vec<MeasuredTime>>,
) -> impl IntoView {
    let scale = RwSignal::new(Scale::Log2);
    let chart = Memo::new(move |_| {
        Some(gallery::speedup(sweep.read().as_ref()?, workers.get(), &measured.read(), scale.get()))
    });
    let notice =
        move || Some(view! { <p class="hint">{sweep.read().as_ref()?.notice.clone()?}</p> });
    let is_prediction = move || sweep.read().as_ref().is_some_and(|sweep| sweep.is_prediction);
    let caveat = view! {
        <p class="hint" hidden=move || !is_prediction()>
            "The prediction has the real workers’ schedule and this device’s costs. The row of figures uses those under More."
        </p>
    };
    view! { <ChartView chart>{caveat} {scale_choice(scale)} {notice}</ChartView> }.into_any()
}

#[component]
pub fn AmdahlChart(
    /// The serial fraction starts at this program's own, and follows it.
    #[prop(optional, into)]
    totals: Signal<Option<Totals>>,
    #[prop(into)] workers: Signal<u32>,
    /// For the size that `totals` counts.
    #[prop(optional, into)]
    measured: Signal<Vec<MeasuredTime>>,
    /// Where the sliders start, without `totals`.
    #[prop(default = Amdahl { serial_fraction: 0.1, overhead: 0.0 })]
    start: Amdahl,
) -> impl IntoView {
    let own_fraction = Memo::new(move |_| totals.get().map(|totals| totals.serial_fraction()));
    let (chosen, overhead) = (RwSignal::new(None::<f64>), RwSignal::new(start.overhead));
    let serial_fraction =
        Memo::new(move |_| chosen.get().or(own_fraction.get()).unwrap_or(start.serial_fraction));
    let scale = RwSignal::new(Scale::Linear);
    let chart = Memo::new(move |_| {
        let law = Amdahl { serial_fraction: serial_fraction.get(), overhead: overhead.get() };
        Some(gallery::amdahl(law, workers.get(), &measured.read(), scale.get()))
    });
    let origin = move || {
        totals.get().map(|totals| match chosen.get() {
            None => view! { <p class="hint">{explain_serial_fraction(&totals)}</p> }.into_any(),
            Some(_) => view! {
                <button class="chart-link" on:click=move |_| chosen.set(None)>
                    "Set s back to this program’s"
                </button>
            }
            .into_any(),
        })
    };
    view! {
        <ChartView chart>
            {serial_fraction_slider(serial_fraction.into(), Callback::new(move |it| chosen.set(Some(it))))}
            <Slider
                label="Overhead (h)"
                min=0
                max=250
                value=Signal::derive(move || (overhead.get() * STEPS).round() as i64)
                value_text=Signal::derive(move || number::percent(overhead.get()))
                on_change=move |steps: i64| overhead.set(steps as f64 / STEPS)
            />
            {origin}
            {scale_choice(scale)}
        </ChartView>
    }
    .into_any()
}

fn explain_serial_fraction(totals: &Totals) -> &'static str {
    match totals.serial_work {
        Some(_) => "s is the share of this program’s work that nothing can run beside.",
        None => {
            "This run is too large to find its serial part, so s is span over work: an upper limit."
        }
    }
}

#[component]
pub fn GrainChart(
    #[prop(into)] sweep: Signal<Option<GrainSweep>>,
    #[prop(into)] grain: Signal<Option<u64>>,
) -> impl IntoView {
    let chart = Memo::new(move |_| Some(gallery::grain(sweep.read().as_ref()?, grain.get())));
    view! { <ChartView chart /> }.into_any()
}

#[component]
pub fn ParallelismChart(
    #[prop(into)] drawing: Signal<Option<Arc<Drawing>>>,
    #[prop(into)] totals: Signal<Option<Totals>>,
    /// Places the cursor.
    #[prop(optional, into)]
    frame: Signal<Option<Arc<Frame>>>,
) -> impl IntoView {
    let chart = Memo::new(move |_| Some(gallery::parallelism(&*drawing.get()?, &totals.get()?)));
    let cursor = Signal::derive(move || {
        let summary = &drawing.get()?.summary;
        Some(TimeUnit::of(summary, 0).count(frame.get()?.time as f64))
    });
    view! { <ChartView chart cursor /> }.into_any()
}

fn scale_choice(scale: RwSignal<Scale>) -> AnyView {
    let scales = [(Scale::Log2, "Log axes"), (Scale::Linear, "Linear axes")];
    choice("Axes", &scales, scale.into(), move |it| scale.set(it))
}

fn serial_fraction_slider(fraction: Signal<f64>, set: Callback<f64>) -> AnyView {
    view! {
        <Slider
            label="Serial fraction (s)"
            min=0
            max=1000
            favours_small=true
            value=Signal::derive(move || (fraction.get() * STEPS).round() as i64)
            value_text=Signal::derive(move || number::percent(fraction.get()))
            on_change=move |steps: i64| set.run(steps as f64 / STEPS)
        />
    }
    .into_any()
}

/// A row of buttons, of which one is pressed.
pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: &[(T, &'static str)],
    chosen: Signal<T>,
    choose: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let button = move |(option, name): (T, &'static str)| {
        let is_chosen = move || (chosen.get() == option).to_string();
        view! { <button aria-pressed=is_chosen on:click=move |_| choose(option)>{name}</button> }
    };
    view! { <div class="chart-choice" role="group" aria-label=label>{options.iter().copied().map(button).collect_view()}</div> }
        .into_any()
}
