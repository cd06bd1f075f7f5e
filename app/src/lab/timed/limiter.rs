//! "Why is it not faster?": the reader names a cause, and then sees the gap split up.

use formats::table::Table;
use leptos::prelude::*;
use models::gap::{Cause, Evidence, Gap};
use models::machine::Profile;
use models::roofline::{Bytes, Roofs};
use protocol::Totals;
use protocol::roofline::Workload;

use super::limiter_words::{self as words, Remedy};
use super::{Page, untimed};
use crate::experiment::{Timings, sweep_status};
use crate::export::csv_button;
use crate::lab::prediction::Prediction;
use crate::lab::session::Session;
use crate::lab::state::{ChartTab, ToolTab};
use crate::lab::tool_panels::StageTab;
use crate::machine::{measure_button, use_machine};
use crate::roofline::Workloads;
use crate::widgets::notice;

/// A cause, or that there is no gap worth one.
type Answer = Option<Cause>;

pub fn view(session: Session, prediction: Prediction, tab: RwSignal<Page>) -> AnyView {
    let guess = RwSignal::new(None::<Answer>);
    let question = Memo::new(move |_| session.plan.read().timed.clone());
    Effect::watch(move || question.with(|_| ()), move |(), _, _| guess.set(None), false);
    let findings =
        Memo::new(move |_| Some((session.current_timings()?, prediction.sweep()?.totals)));
    let is_revealed = Memo::new(move |_| guess.read().is_some() && findings.read().is_some());
    let option = move |answer: Answer| {
        let choose = move |_| {
            if !is_revealed.get_untracked() {
                guess.set(Some(answer));
            }
        };
        view! {
            <button
                class="limiter-option"
                aria-pressed=move || (guess.get() == Some(answer)).to_string()
                aria-disabled=move || is_revealed.get().to_string()
                on:click=choose
            >
                <b>{words::title(answer)}</b>" "<span>{words::meaning(answer)}</span>
            </button>
        }
    };
    let device = Memo::new({
        let machine = use_machine();
        move |_| machine.measured()
    });
    // Like the prediction, it waits for the timed runs.
    let traffic = Workloads::new(move || {
        guess.get().filter(|_| session.measurement.stage().is_none())?;
        Some((vec![session.current_timings()?.serial.contender.program.clone()], device.get()?))
    })
    .query;
    let outcome = move || {
        let guess = guess.get().filter(|_| !traffic.is_pending())?;
        Some(match findings.get() {
            Some((timings, totals)) => {
                let workers = timings.most_workers().workers();
                let floor =
                    || Some(memory_floor(&device.get()?, traffic.current()?.first()?, workers));
                diagnosis(session, tab, &timings, evidence(&timings, &totals, floor()), guess)
            }
            None => prediction.absence().unwrap_or_else(|| untimed(session)),
        })
    };
    let answers = Cause::ALL.into_iter().map(Some).chain([None]);
    view! {
        <p id="limiter-question"><b>"Predict first. "</b>"On all this device’s cores, what will hold this program back most?"</p>
        <div class="limiter-options" role="group" aria-labelledby="limiter-question">{answers.map(option).collect_view()}</div>
        <div class="roofline-wait">{sweep_status(traffic, "Counting the bytes that reach memory. ")}</div>
        {outcome}
        <div class="roofline-offer" hidden=move || !is_revealed.get() || device.read().is_some()>
            <p class="hint">"To tell bandwidth from overhead, measure this device’s memory. It takes about ten seconds."</p>
            {measure_button()}
        </div>
    }
    .into_any()
}

fn evidence(timings: &Timings, totals: &Totals, memory_floor: Option<f64>) -> Evidence {
    let run = timings.most_workers().median_sample();
    let not_working = run.workers.iter().map(|it| it.stealing_milliseconds + it.idle_milliseconds);
    let workers = timings.most_workers().workers();
    Evidence {
        workers,
        serial: timings.serial.median(),
        one_worker: timings.one_worker().median(),
        time: run.milliseconds,
        parallelism: totals.parallelism(),
        not_working: not_working.sum(),
        steals: timings.device.milliseconds_of_steals(run.steals()),
        memory_floor,
    }
}

/// The least time, in milliseconds, in which this device's memory can serve the run.
fn memory_floor(device: &Profile, workload: &Workload, workers: u32) -> f64 {
    let roofs = Roofs::new(device, workload.arithmetic, Bytes::MEMORY, workers);
    workload.bytes(Bytes::MEMORY) / roofs.gigabytes_per_second / 1e6
}

fn diagnosis(
    session: Session,
    tab: RwSignal<Page>,
    timings: &Timings,
    evidence: Evidence,
    guess: Answer,
) -> AnyView {
    if let Some(obstacle) = words::obstacle(timings) {
        return notice::warning(obstacle);
    }
    let gap = Gap::of(&evidence);
    let limiter = gap.limiter();
    let whole = gap.ideal + gap.total();
    let segment = |class: &'static str, time: f64| view! { <span class=class style:flex-grow=(time / whole).to_string() /> };
    let amount = |time: Option<f64>| {
        let figures = |time: f64| [format!("{time:.1}"), format!("{:.0}%", 100.0 * time / whole)];
        let figures = time.map_or_else(|| ["–".into(), "–".into()], figures);
        figures.map(|figure| view! { <td>{figure}</td> })
    };
    let row = |cause: Cause| {
        view! {
            <tr class:limiting={limiter == Some(cause)}>
                <th scope="row"><i class=format!("gap-key {}", cause.name()) />{words::title(Some(cause))}</th>
                {amount(known_loss(&gap, &evidence, cause))}
                <td class="gap-evidence">{words::evidence(cause, &gap, &evidence, timings)}</td>
            </tr>
        }
        .into_any()
    };
    let (advice, remedy) = words::next_experiment(&gap, timings);
    view! {
        <p class="notice" class:success={guess == limiter} role="status" data-testid="limiter">
            <span><b>{words::headline(guess, &gap, &evidence)}</b>" "{words::summary(&gap, &evidence)}</span>
        </p>
        {words::doubt(timings).map(notice::warning)}
        <div class="gap-bar" aria-hidden="true">
            {segment("ideal", gap.ideal)}
            {Cause::ALL.map(|cause| segment(cause.name(), gap.lost_to(cause)))}
        </div>
        <table class="data-table timing-table gap-table" data-testid="gap">
            <caption class="hint">
                {csv_button("the parts", parts(&gap, &evidence))}
                "The median run’s time "<span class="provenance measured">"measured"</span>
                " and its parts "<span class="provenance model">"model"</span>
            </caption>
            <thead>
                <tr><th scope="col">"Part"</th><th scope="col">"ms"</th><th scope="col">"Share"</th><th scope="col" class="gap-evidence">"Evidence"</th></tr>
            </thead>
            <tbody>
                <tr>
                    <th scope="row"><i class="gap-key ideal" />"Useful work"</th>
                    {amount(Some(gap.ideal))}
                    <td class="gap-evidence">{words::ideal(&evidence)}</td>
                </tr>
                {Cause::ALL.map(row)}
            </tbody>
        </table>
        <div class="timing-bar">
            <p class="next-experiment" data-testid="next-experiment"><b>"Next experiment. "</b>{advice}</p>
            <button class="button" on:click=move |_| follow(remedy, session, tab)>{remedy.label()}</button>
        </div>
    }
    .into_any()
}

/// A loss to bandwidth that could not be worked out must not be shown as no loss.
fn known_loss(gap: &Gap, evidence: &Evidence, cause: Cause) -> Option<f64> {
    (cause != Cause::Bandwidth || evidence.memory_floor.is_some()).then(|| gap.lost_to(cause))
}

fn parts(gap: &Gap, evidence: &Evidence) -> Table {
    let mut table = Table::new(&["Part", "Time (ms, model)"]);
    table.push(vec!["Useful work".into(), gap.ideal.into()]);
    for cause in Cause::ALL {
        table.push(vec![words::title(Some(cause)).into(), known_loss(gap, evidence, cause).into()]);
    }
    table
}

fn follow(remedy: Remedy, session: Session, tab: RwSignal<Page>) {
    let show_chart = |chart| {
        session.state.write().chart_tab = chart;
        ".charts"
    };
    let show_page = |page| {
        tab.set(page);
        ".experiments"
    };
    let card = match remedy {
        Remedy::Lines => {
            session.open_tab(StageTab::Tool(ToolTab::Scalability));
            ".stage"
        }
        Remedy::Grains => show_chart(ChartTab::Grain),
        Remedy::Roofline => show_chart(ChartTab::Roofline),
        Remedy::Speedup => show_chart(ChartTab::Speedup),
        Remedy::Schedules => show_page(Page::Schedules),
        Remedy::Pins => show_page(Page::Pins),
    };
    if let Ok(Some(card)) = document().query_selector(card) {
        card.scroll_into_view();
    }
}
