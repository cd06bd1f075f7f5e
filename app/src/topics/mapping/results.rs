//! The experiment's table: one unit, a fixed split and adaptive mapping, side by side.

use std::sync::Arc;

use charts::number::short;
use formats::table::Table;
use leptos::prelude::*;
use models::Provenance::{self, Simulated};
use models::mapping::experiment::{Experiment, Record, Summary, total_time};

use super::{Lab, heading, words};
use crate::export::CsvButton;

/// A bar that is longer than this many of the adaptive one runs off the end.
const LONGEST_BAR: f64 = 4.0;

struct Row {
    name: String,
    summary: Summary,
    /// For a fixed strategy, in how many steps it was the quickest of them.
    wins: Option<usize>,
}

pub fn simulated(Lab { experiment, .. }: Lab) -> AnyView {
    let export = csv_button(
        "simulated strategies",
        Simulated,
        Signal::derive(move || Some(experiment.get())),
    );
    view! {
        {heading("On the described units", Simulated.into(), export)}
        {move || table(&experiment.read(), Simulated)}
    }
    .into_any()
}

pub fn table(experiment: &Experiment, provenance: Provenance) -> AnyView {
    let rows = rows(experiment);
    let adaptive = experiment.adaptive();
    let longest = rows.iter().map(|row| row.summary.seconds).fold(0.0, f64::max);
    let full_bar = longest.min(LONGEST_BAR * adaptive.seconds());
    let row = |(index, Row { name, summary, wins }): (usize, Row)| {
        let fixed_count = experiment.fixed().len();
        let cells = [
            words::time(summary.seconds),
            short(summary.throughput / 1e9),
            words::energy(summary.energy),
            wins.map(|wins| wins.to_string()).unwrap_or_default(),
        ];
        view! {
            <tr aria-current=(index == fixed_count).then_some("true") class:dropped={index > fixed_count} data-seconds=summary.seconds>
                <th scope="row">{name}</th>
                <td class="bar">
                    <div class:cut={summary.seconds > full_bar}>
                        <i style:width=format!("{:.2}%", 100.0 * summary.seconds / full_bar) />
                    </div>
                </td>
                {cells.into_iter().map(|text| view! { <td>{text}</td> }).collect_view()}
            </tr>
        }
    };
    let energy_note = if provenance == Simulated { "a task" } else { "simulated" };
    let titles =
        [("Time", "in all"), ("Gop/s", "median"), ("Energy", energy_note), ("Best in", "steps")];
    let title = |(title, note): (&'static str, &'static str)| view! { <th scope="col">{title}<small>{note}</small></th> };
    view! {
        <div class="table-scroll" tabindex="0" role="group" aria-label=format!("Strategies, {}", provenance.name())>
            <table class="data-table stacks mapping-table" data-testid=format!("{}-strategies", provenance.name()) data-deciding=adaptive.deciding data-switches=adaptive.switches>
                <thead><tr><th scope="col">"Strategy"</th><td class="bar" />{titles.into_iter().map(title).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="reading">{reading(experiment)}</p>
    }
    .into_any()
}

pub fn csv_button(
    name: &'static str,
    provenance: Provenance,
    experiment: Signal<Option<Arc<Experiment>>>,
) -> AnyView {
    let table = Callback::new(move |()| {
        let source = provenance.name();
        let (time, rate) =
            (format!("Seconds ({source})"), format!("Median operations a second ({source})"));
        let mut table = Table::new(&["Strategy", &time, &rate, "Joules a task (simulated)"]);
        for Row { name, summary, .. } in rows(experiment.get()?.as_ref()) {
            let Summary { seconds, throughput, energy } = summary;
            table.push(vec![name.into(), seconds.into(), throughput.into(), energy.into()]);
        }
        Some(table)
    });
    view! { <CsvButton name table /> }.into_any()
}

fn rows(experiment: &Experiment) -> Vec<Row> {
    let rows = experiment.runs.iter().enumerate().map(|(index, run)| Row {
        name: words::strategy(&experiment.platform, run.strategy),
        summary: experiment.summary(&run.records),
        wins: (index < experiment.fixed().len()).then(|| experiment.wins(index)),
    });
    let summary = experiment.summary(&experiment.hindsight());
    rows.chain([Row { name: "Best fixed one for each step".into(), summary, wins: None }]).collect()
}

fn reading(experiment: &Experiment) -> String {
    let (adaptive, fixed) = (experiment.adaptive(), experiment.best_fixed());
    let hindsight = total_time(&experiment.hindsight());
    let is_split = |record: &Record| record.units.is_split();
    let wins_by_splitting =
        adaptive.seconds() <= 0.995 * hindsight && adaptive.records.iter().any(is_split);
    let how = if wins_by_splitting { ", as it can choose its own splits" } else { "" };
    let switching = match adaptive.switches {
        0 => "no switches".to_owned(),
        count => format!(
            "{} that cost about {}",
            words::switches(count),
            words::time(adaptive.switching)
        ),
    };
    format!(
        "Adaptive mapping against the best fixed strategy: {}. Against the best for each step: {}{how}. Its time \
         includes {} of deciding, and {switching}.",
        words::against(adaptive.seconds(), fixed.seconds()),
        words::against(adaptive.seconds(), hindsight),
        words::time(adaptive.deciding),
    )
}
