//! The verdict, the two fits, and a row for each number of workers.

use std::sync::Arc;

use charts::gallery::timings::{self, verdict};
use charts::number::{percent, short};
use leptos::prelude::*;
use models::Provenance;
use protocol::timings::FitReport;

use crate::export::CsvButton;
use crate::topics::Panel;
use crate::widgets::{in_batches, metric, with_code};

const ROWS_PER_TURN: usize = 64;

pub fn results(panel: Panel, report: Memo<Option<Arc<FitReport>>>) -> AnyView {
    let names = Memo::new(move |_| report.get().map(|it| it.names.clone()).unwrap_or_default());
    let option = move |name: String| {
        let (value, label) = (name.clone(), name.clone());
        let is_chosen = move || report.get().is_some_and(|it| it.name == name);
        view! { <option value=value prop:selected=is_chosen>{label}</option> }
    };
    let note = |note: &String| view! { <div class="notice warning"><p>{with_code(note)}</p></div> };
    let table = Callback::new(move |()| Some(timings::table(&*report.get()?)));
    view! {
        <section class="timings-results" class:card=panel.is_page()>
            <p class="timings-verdict" data-testid="verdict" aria-live="polite">
                {move || report.get().map(|it| verdict(&it.fit))}
            </p>
            {move || report.get().map(|it| fits(&it))}
            {move || report.get().map(|it| it.notes.iter().map(note).collect_view())}
            <div class="timings-rows" hidden=move || report.read().is_none()>
                <header class="part-heading">
                    <p>"Medians"</p>
                    {move || report.get().map(|it| origin(it.provenance))}
                    <div>
                        <label class="figure-menu" hidden=move || names.read().len() < 2>
                            <span>"Series"</span>
                            <select on:change=move |event| panel.set("series", &event_target_value(&event))>
                                {move || names.get().into_iter().map(option).collect_view()}
                            </select>
                        </label>
                        <CsvButton name="the fit" table />
                    </div>
                </header>
                <div class="table-scroll" tabindex="0" role="group" aria-label="Results for each number of workers">
                    {move || report.get().map(|it| rows(&it))}
                </div>
                <p class="hint">
                    "A residual is how far a time lies above Amdahl’s law, fitted without overhead and then with it."
                </p>
            </div>
        </section>
    }
    .into_any()
}

fn origin(provenance: Provenance) -> AnyView {
    let words = match provenance {
        Provenance::Measured => "measured, by you",
        _ => "model: a made-up example",
    };
    view! { <span class=format!("provenance {}", provenance.name())>{words}</span> }.into_any()
}

fn fits(report: &FitReport) -> AnyView {
    let (plain, other) = (report.fit.plain, report.fit.with_overhead);
    let limit = match 1.0 / plain.serial_fraction {
        limit if limit.is_finite() => format!("{}×", short(limit)),
        _ => "None seen".into(),
    };
    let fitted = [
        ("Serial fraction", Some(percent(plain.serial_fraction))),
        ("Speedup limit", Some(limit)),
        ("Serial, with overhead", other.map(|law| percent(law.serial_fraction))),
        ("Overhead per worker", other.map(|law| percent(law.overhead_per_worker))),
    ];
    let cell = |(name, value): (_, Option<String>)| {
        metric(name, Provenance::Model, Signal::stored(value.unwrap_or_else(|| "–".into())))
    };
    view! { <dl class="metrics">{fitted.map(cell)}</dl> }.into_any()
}

fn rows(report: &FitReport) -> AnyView {
    let mut rows = timings::readable_rows(report).into_iter();
    let headings = rows.next().unwrap_or_default().map(|it| view! { <th scope="col">{it}</th> });
    let (count, rows) = (rows.len(), rows.collect::<Vec<_>>());
    let row = move |index: usize| {
        let [workers, cells @ ..] = rows[index].clone();
        view! { <tr><th scope="row">{workers}</th>{cells.map(|it| view! { <td>{it}</td> })}</tr> }
            .into_any()
    };
    view! {
        <table class="data-table" data-testid="fit">
            <thead><tr>{headings}</tr></thead>
            <tbody>{in_batches(count, ROWS_PER_TURN, Arc::new(row))}</tbody>
        </table>
    }
    .into_any()
}
