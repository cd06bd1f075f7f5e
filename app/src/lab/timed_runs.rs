//! The table of measured times, and what to make of them.

use charts::gallery::{comparison, predicted_speedup, spawn_overhead, verdict};
use charts::number::{counted, percent, short};
use leptos::prelude::*;
use models::laws;
use protocol::SpeedupSweep;

use super::prediction::Prediction;
use super::session::Session;
use super::stage::NOT_ISOLATED;
use super::tool_panels::real_run_warning;
use crate::engine::{is_isolated, runner};
use crate::experiment::{REPEATS, Timings};

#[component]
pub fn TimedRuns(session: Session, prediction: Prediction) -> impl IntoView {
    let timings = Memo::new(move |_| session.current_timings());
    let body = move || match timings.get() {
        Some(timings) => results(session, timings, prediction),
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
            "“Run on workers” times this program at its large size on up to {most}, one for each core, and sets the result beside the prediction."
        );
        ("Does the prediction hold?", text)
    };
    view! { <div class="placeholder"><h3 hidden=heading.is_empty()>{heading}</h3><p>{text}</p></div> }.into_any()
}

fn results(session: Session, timings: Timings, prediction: Prediction) -> AnyView {
    let sweep = prediction.sweep();
    let none = || "–".to_string();
    let rows = timings.rows.iter().zip(timings.speedups()).map(|(timed, (workers, speedup))| {
        let efficiency = percent(laws::efficiency(speedup, workers.into()));
        let cells = [
            short(timed.milliseconds.median),
            format!("{}×", short(speedup)),
            sweep
                .as_ref()
                .map_or_else(none, |it| format!("{}×", short(predicted_speedup(it, workers)))),
            efficiency,
            short(timed.steals),
        ];
        row(workers.to_string(), cells)
    });
    let serial = timings
        .serial
        .map(|time| row("Serial".into(), [short(time.median), none(), none(), none(), none()]));
    let headings = ["Workers", "Time (ms)", "Speedup", "Predicted", "Efficiency", "Steals"];
    let too_short = "These runs are too short to time well. Give the program a larger size: arguments for timed runs, under More, or a slider with a large value.";
    let differ =
        "The runs did not all print the same. Unless the program prints times, it may have a race.";
    view! {
        <table data-testid="timings">
            <caption class="hint">{describe_size(&timings)}</caption>
            <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> })}</tr></thead>
            <tbody>{rows.collect_view()} {serial}</tbody>
        </table>
        {sweep.as_ref().and_then(|sweep| conclusion(&timings, sweep))}
        {sweep.as_deref().map(describe_prediction).map(hint)}
        {move || describe_fewer_workers(session).map(hint)}
        {describe_overhead(&timings).map(hint)}
        {timings.are_too_short().then(|| warning(too_short))}
        {timings.other_output.is_some().then(|| warning(differ))}
        <details>
            <summary>"What it printed"</summary>
            <pre tabindex="0" data-testid="timed-output">{timings.output.clone()}</pre>
            {timings.other_output.clone().map(|output| view! {
                <p class="hint">"Another run printed:"</p>
                <pre tabindex="0" data-testid="other-output">{output}</pre>
            })}
        </details>
    }
    .into_any()
}

/// There is none from one worker alone, or from runs that are too short to trust.
fn conclusion(timings: &Timings, sweep: &SpeedupSweep) -> Option<AnyView> {
    let (workers, speedup) = *timings.speedups().last()?;
    (workers > 1 && !timings.are_too_short()).then(|| {
        let (headline, reason) = verdict(sweep, workers, speedup);
        let detail = format!(" {} {reason}", comparison(sweep, workers, speedup));
        view! { <p class="timed-verdict" data-testid="prediction"><b>{headline}</b>{detail}</p> }
            .into_any()
    })
}

fn hint(text: String) -> AnyView {
    view! { <p class="hint">{text}</p> }.into_any()
}

fn row(heading: String, cells: [String; 5]) -> AnyView {
    view! { <tr><th scope="row">{heading}</th>{cells.map(|cell| view! { <td>{cell}</td> })}</tr> }
        .into_any()
}

fn warning(text: &'static str) -> AnyView {
    view! { <div class="notice warning"><p>{text}</p></div> }.into_any()
}

fn describe_size(timings: &Timings) -> String {
    let mut size: Vec<String> =
        timings.sliders.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
    if !timings.arguments.is_empty() {
        size.push(format!("arguments {}", timings.arguments.join(" ")));
    }
    let size = if size.is_empty() { String::new() } else { format!(", with {}", size.join(", ")) };
    format!("Medians of {REPEATS} runs{size}. Real workers always steal continuations.")
}

fn describe_overhead(timings: &Timings) -> Option<String> {
    let (one_worker, serial) = (timings.rows.first()?.milliseconds, timings.serial?);
    (!timings.are_too_short()).then(|| spawn_overhead(one_worker, serial))
}

fn describe_prediction(sweep: &SpeedupSweep) -> String {
    let source = match sweep.points.is_empty() {
        true => "the greedy bound, since this size is too large to simulate",
        false => "a simulation of this size",
    };
    format!("“Predicted” is not measured: it is {source}.")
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
