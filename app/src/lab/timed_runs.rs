//! The table of measured times, and what to make of them.

use charts::gallery::{Forecast, spawn_overhead};
use charts::number::{counted, percent, short};
use leptos::prelude::*;
use models::laws;

use super::prediction::Prediction;
use super::session::Session;
use super::stage::NOT_ISOLATED;
use super::tool_panels::real_run_warning;
use crate::engine::{is_isolated, runner};
use crate::experiment::Timings;
use crate::timing::{Timed, caveat_list, samples_button};
use crate::widgets::notice::warning;

#[component]
pub fn TimedRuns(session: Session, prediction: Prediction) -> impl IntoView {
    let timings = Memo::new(move |_| session.current_timings());
    let body = move || match timings.get() {
        Some(timings) => results(session, &timings, prediction.forecast()),
        None => absence(session),
    };
    view! {
        <section class="card timed-runs" aria-label="Timed runs">
            <header class="panel-header">
                <h2>"Timed runs"</h2>
                <span class="provenance measured">"measured"</span>
            </header>
            <div class="timed-runs-body">
                {move || timings.read().as_ref().and(real_run_warning(session)).map(warning)}
                {body}
                {(!is_isolated()).then(|| warning(NOT_ISOLATED))}
            </div>
        </section>
    }
    .into_any()
}

fn absence(session: Session) -> AnyView {
    let (heading, text) = if session.measurement.stage().is_some() {
        ("", "The times will appear here.".to_string())
    } else if session.measurement.timings().is_some() {
        (
            "The program has changed",
            "Its old times no longer apply. Run it on workers again.".into(),
        )
    } else {
        let most = counted(runner::core_count().into(), "worker");
        let text = format!(
            "“Run on workers” times this program at its large size on up to {most}, one for each core, and at other grains. It sets the result beside the prediction."
        );
        ("Does the prediction hold?", text)
    };
    view! { <div class="placeholder"><h3 hidden=heading.is_empty()>{heading}</h3><p>{text}</p></div> }.into_any()
}

fn results(session: Session, timings: &Timings, forecast: Option<Forecast>) -> AnyView {
    let none = || "–".to_string();
    let parallel_row = |timed: &Timed| {
        let (workers, speedup) = (timed.workers(), timings.speedup(timed));
        let predicted = forecast.as_ref().map_or_else(none, |it| short(it.milliseconds(workers)));
        let efficiency = percent(laws::efficiency(speedup, workers.into()));
        row(workers.to_string(), timed, [predicted, format!("{}×", short(speedup)), efficiency])
    };
    let heading = |text| view! { <th scope="col">{text}</th> };
    let is_trusted = !timings.are_too_short();
    let overhead = spawn_overhead(timings.one_worker().spread(), timings.serial.spread());
    let origin = forecast.as_ref().map(|it| it.provenance().name()).map(|name| {
        view! { <small class=format!("provenance {name}")>{name}</small> }
    });
    let all = timings.sweep_of_workers();
    let measured = timings.measured_times();
    let conclusion = forecast.as_ref().filter(|_| is_trusted).zip(measured.last()).map(|(forecast, &most)| {
        let (headline, reason) = forecast.verdict(most);
        let detail = format!(" {} {reason}", forecast.comparison(most));
        view! { <p class="timed-verdict" data-testid="prediction"><b>{headline}</b>{detail}</p> }
    });
    view! {
        <table class="data-table timing-table" data-testid="timings">
            <caption class="hint">{samples_button(&all)}{describe_runs(timings)}</caption>
            <thead>
                <tr>
                    {["Workers", "Time (ms)"].map(heading)}
                    <th scope="col">"Predicted"{origin}</th>
                    {["Speedup", "Efficiency"].map(heading)}
                </tr>
            </thead>
            <tbody>
                {row("Serial".into(), &timings.serial, [none(), none(), none()])}
                {timings.rows.iter().map(parallel_row).collect_view()}
            </tbody>
        </table>
        {conclusion}
        <p class="hint">{is_trusted.then_some(overhead)}" "{move || describe_fewer_workers(session)}</p>
        {caveat_list(&all)}
    }
    .into_any()
}

fn row(heading: String, timed: &Timed, cells: [String; 3]) -> AnyView {
    view! {
        <tr>
            <th scope="row">{heading}</th>
            <td>{short(timed.median())}<small>{timed.range()}</small></td>
            {cells.map(|cell| view! { <td>{cell}</td> })}
        </tr>
    }
    .into_any()
}

fn describe_runs(timings: &Timings) -> String {
    let runs = counted(timings.serial.samples.len() as u64, "run");
    format!("Median and range of {runs}, with {}.", timings.one_worker().settings())
}

fn describe_fewer_workers(session: Session) -> Option<String> {
    let (replayed, cores) = (session.measurement.traced()?.workers, runner::core_count());
    (replayed > cores).then(|| {
        format!(
            "The replay has {replayed} workers, but this device has {}. Extra workers only take \
             turns, so the timing stops at {cores}.",
            counted(cores.into(), "core")
        )
    })
}
