//! The predicted times beside the measured ones, and what the prediction rests on.

use charts::gallery::{self, Forecast};
use charts::number::{counted, short};
use leptos::prelude::*;

use super::{Page, untimed};
use crate::figures::ChartView;
use crate::lab::prediction::Prediction;
use crate::lab::session::Session;
use crate::widgets::notice;

const LONGEST_LIKELY_STEAL_NANOSECONDS: f64 = 20_000.0;
const STARVED: &str = "A steal this slow means that the thief had to wait for a core. Close other programs, and run it again.";

pub fn view(session: Session, prediction: Prediction, tab: RwSignal<Page>) -> AnyView {
    let chart = Memo::new(move |_| {
        let measured = session.current_timings()?.measured_times();
        Some(gallery::predicted_times(&prediction.forecast()?, &measured))
    });
    let is_shown = Memo::new(move |_| tab.get() == Page::Forecast && chart.read().is_some());
    let content = move || match is_shown.get() {
        true => view! { <div class="forecast-chart"><ChartView chart /></div> }.into_any(),
        false => prediction.absence().unwrap_or_else(|| untimed(session)),
    };
    view! { {content} {move || prediction.forecast().map(|forecast| grounds(&forecast))} }
        .into_any()
}

fn grounds(forecast: &Forecast) -> AnyView {
    let (anchor, work) = (forecast.anchor, forecast.sweep.totals.work);
    let device = anchor.device;
    let is_starved =
        device.steal_nanoseconds.is_some_and(|steal| steal > LONGEST_LIKELY_STEAL_NANOSECONDS);
    let operations = |count: u32| format!("{} of this program", counted(count.into(), "operation"));
    let costs = [
        ("Spawn", Some(device.spawn_nanoseconds), operations(anchor.spawn_cost(work))),
        ("Steal", device.steal_nanoseconds, operations(anchor.steal_cost(work))),
        (
            "Operation, in this program",
            Some(anchor.operation_nanoseconds(work)),
            "Its serial time over its work".into(),
        ),
        (
            "Operation, in a plain loop",
            Some(device.operation_nanoseconds),
            format!(
                "At that pace the serial run would take {} ms",
                short(device.milliseconds_for(work))
            ),
        ),
    ];
    let cost = |(name, nanoseconds, note): (&'static str, Option<f64>, String)| {
        let (value, note) = match nanoseconds {
            Some(nanoseconds) if nanoseconds >= 1e3 => {
                (format!("{} µs", short(nanoseconds / 1e3)), note)
            }
            Some(nanoseconds) => (format!("{} ns", short(nanoseconds)), note),
            None => ("–".into(), "It takes two cores to measure".into()),
        };
        view! { <div><dt>{name}</dt><dd><b>{value}</b><span class="hint">{note}</span></dd></div> }
    };
    view! {
        <h3>"What it rests on "<span class="provenance measured">"measured"</span></h3>
        <dl class="device-costs" data-testid="device-costs">{costs.map(cost)}</dl>
        <p class="hint">
            {forecast.method()}
            " The serial program’s time says how long this program’s operations take. Small test programs say what a "
            "spawn and a steal cost here. No parallel run of this program goes in, not even the one on one worker."
        </p>
        {is_starved.then(|| notice::warning(STARVED))}
    }
    .into_any()
}
