//! How each real worker spent a run, and what more workers than cores would do.

use charts::number::{counted, grouped, short};
use formats::table::Table;
use leptos::prelude::*;
use protocol::run::WorkerTally;

use super::once_timed;
use crate::engine::{is_isolated, runner};
use crate::experiment::Timings;
use crate::export::csv_button;
use crate::figures::worker_class;
use crate::lab::session::Session;
use crate::timing::TimingPanel;

pub fn view(session: Session) -> AnyView {
    let cores = runner::core_count();
    let contenders = Signal::derive(move || {
        let counts = [1, 2, 4].map(|times| times * cores).into_iter();
        let counts = counts.filter(|&workers| workers <= runner::MOST_WORKERS);
        counts.map(|workers| session.plan.read().timed.with_workers(workers)).collect::<Vec<_>>()
    });
    view! {
        <div class="experiment-columns">
            <div class="timing-panel">
                <h3>"Where the time went"</h3>
                {once_timed(session, tallies)}
            </div>
            <div class="timing-results" hidden=!is_isolated() || { 2 * cores > runner::MOST_WORKERS }>
                <h3>"Would more workers than cores help?"</h3>
                <TimingPanel contenders action="Try more workers" />
            </div>
        </div>
    }
    .into_any()
}

fn tallies(timings: &Timings) -> AnyView {
    let run = timings.most_workers().median_sample();
    let headings = ["Working", "Stealing", "Idle", "Steals tried", "Won"];
    let caption = format!(
        "The median run on {}, in milliseconds. A thief that finds nothing for a while goes idle.",
        counted(run.workers.len() as u64, "worker")
    );
    view! {
        <table class="data-table timing-table" data-testid="tallies">
            <caption class="hint">{csv_button("the workers", values(&run.workers))}{caption}</caption>
            <thead>
                <tr>
                    <th scope="col">"Worker"</th>
                    <th scope="col" class="sample-cell"><span class="provenance measured">"measured"</span></th>
                    {headings.map(|heading| view! { <th scope="col">{heading}</th> })}
                </tr>
            </thead>
            <tbody>{run.workers.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn row((worker, tally): (usize, &WorkerTally)) -> AnyView {
    let times = [
        ("working", tally.working_milliseconds),
        ("stealing", tally.stealing_milliseconds),
        ("idle", tally.idle_milliseconds),
    ];
    let whole = times.iter().map(|(_, time)| time).sum::<f64>().max(f64::MIN_POSITIVE);
    let segment = |(class, time): (&'static str, f64)| view! { <span class=class style:flex-grow=(time / whole).to_string() /> };
    view! {
        <tr class=worker_class(worker)>
            <th scope="row"><span class="worker-badge">{worker}</span></th>
            <td class="sample-cell"><div class="gap-bar" aria-hidden="true">{times.map(segment)}</div></td>
            {times.map(|(_, time)| view! { <td>{short(time)}</td> })}
            <td>{grouped(tally.steals_tried)}</td>
            <td>{grouped(tally.steals)}</td>
        </tr>
    }
    .into_any()
}

fn values(tallies: &[WorkerTally]) -> Table {
    let mut table = Table::new(&[
        "Worker",
        "Working (ms)",
        "Stealing (ms)",
        "Idle (ms)",
        "Steals tried",
        "Won",
    ]);
    for (worker, tally) in (0u32..).zip(tallies) {
        table.push(vec![
            worker.into(),
            tally.working_milliseconds.into(),
            tally.stealing_milliseconds.into(),
            tally.idle_milliseconds.into(),
            tally.steals_tried.into(),
            tally.steals.into(),
        ]);
    }
    table
}
