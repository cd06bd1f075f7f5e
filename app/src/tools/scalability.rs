//! Work and span by region, as Cilkscale gives them, and by line.

use std::cmp::Reverse;
use std::sync::Arc;

use charts::number::{grouped, short};
use formats::cilkscale;
use formats::table::Table;
use leptos::prelude::*;
use models::laws::parallelism;
use protocol::Ending;
use protocol::inspection::{LineShare, Region, Scalability};

use super::Tools;
use crate::download::save_file;
use crate::experiment::sweep_status;
use crate::export::CsvButton;
use crate::widgets::in_batches;

/// The rest wait behind a button.
const LINES_AT_FIRST: usize = 12;
const ROWS_PER_BATCH: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Work,
    Span,
}

#[component]
pub fn RegionTable(tools: Tools) -> impl IntoView {
    tools.scalability.demand.hold();
    let query = tools.scalability.query;
    let rows = move || {
        let report = query.latest()?;
        let count = report.regions.len();
        let row = move |index: usize| region_row(&report.regions[index]).into_any();
        Some(in_batches(count, ROWS_PER_BATCH, Arc::new(row)))
    };
    let download = move |_| {
        if let Some(report) = untrack(|| query.latest()) {
            let _ = save_file("cilkscale.csv", &csv(&report));
        }
    };
    let is_partial =
        move || query.latest().is_some_and(|it| !matches!(it.ending, Ending::Exited(_)));
    let headings = ["Work", "Span", "Parallelism", "Burdened span", "Burdened parallelism"];
    view! {
        <section class="tool-table" class:outdated=move || is_outdated(tools)>
            {sweep_status(query, "")}
            <header>
                <p class="tool-title">"Regions"</p>
                <span class="provenance model">"counted, in operations"</span>
                <button class="button small" disabled=move || query.latest().is_none() on:click=download>
                    "Download CSV"
                </button>
            </header>
            <div class="table-scroll" tabindex="0" role="group" aria-label="Work and span of each region">
                <table class="data-table" data-testid="regions">
                    <thead><tr><th scope="col">"Region"</th>{headings.map(|it| view! { <th scope="col">{it}</th> })}</tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <p class="hint">
                {move || is_partial().then_some("The run ended early, so these are for the part that ran. ")}
                "The whole program includes what lies outside the marked region, and each "
                <code>"wsp_dump"</code>
                " adds a row. The burdened span also pays for a steal at every spawn: where it is far above the span, the tasks are too small."
            </p>
        </section>
    }
    .into_any()
}

#[component]
pub fn LineTable(tools: Tools) -> impl IntoView {
    tools.scalability.demand.hold();
    let query = tools.scalability.query;
    let (order, shown) = (RwSignal::new(Order::Span), RwSignal::new(LINES_AT_FIRST));
    let rows = move || {
        let mut lines = query.latest()?.lines.clone();
        let (work, span) = totals(&lines);
        match order.get() {
            Order::Work => lines.sort_by_key(|line| Reverse((line.work, line.span))),
            Order::Span => lines.sort_by_key(|line| Reverse((line.span, line.work))),
        }
        let count = lines.len().min(shown.get());
        let row = move |index: usize| {
            let line = &lines[index];
            view! {
                <tr>
                    <th scope="row">{tools.line_link(line.place)}</th>
                    {share_cell("work", line.work, work)}
                    {share_cell("span", line.span, span)}
                </tr>
            }
            .into_any()
        };
        Some(in_batches(count, ROWS_PER_BATCH, Arc::new(row)))
    };
    let heading = move |by: Order, label: &'static str| {
        view! {
            <th scope="col" aria-sort=move || (order.get() == by).then_some("descending")>
                <button on:click=move |_| order.set(by)>{label}</button>
            </th>
        }
    };
    let has_more = move || query.latest().is_some_and(|report| report.lines.len() > shown.get());
    view! {
        <section class="tool-table line-shares" class:outdated=move || is_outdated(tools)>
            <header>
                <p class="tool-title">"Lines"</p>
                <span class="hint">"Within any marked region, first mark included. Only a line on the span can limit the parallelism."</span>
                <CsvButton name="lines" table=Callback::new(move |()| Some(line_table(tools, &query.latest()?.lines))) />
            </header>
            <table class="data-table" data-testid="line-shares">
                <thead><tr>
                    <th scope="col">"Line"</th>
                    {heading(Order::Work, "Share of work")}
                    {heading(Order::Span, "Share of span")}
                </tr></thead>
                <tbody>{rows}</tbody>
            </table>
            <button class="button small" hidden=move || !has_more() on:click=move |_| shown.set(usize::MAX)>
                "Show every line"
            </button>
        </section>
    }
    .into_any()
}

/// Work and span. Neither is zero, so both can divide.
pub fn totals(lines: &[LineShare]) -> (f64, f64) {
    let sum = |part: fn(&LineShare) -> u64| lines.iter().map(part).sum::<u64>().max(1) as f64;
    (sum(|line| line.work), sum(|line| line.span))
}

fn is_outdated(tools: Tools) -> bool {
    tools.simulation.has_errors() || tools.scalability.query.current().is_none()
}

fn region_row(Region { tag, work, span, burdened_span }: &Region) -> AnyView {
    let ratio = |span: u64| short(parallelism(*work as f64, span as f64));
    let cells = [
        grouped(*work),
        grouped(*span),
        ratio(*span),
        grouped(*burdened_span),
        ratio(*burdened_span),
    ];
    let name = if tag.is_empty() { "Whole program".to_owned() } else { tag.clone() };
    view! { <tr><th scope="row">{name}</th>{cells.map(|cell| view! { <td>{cell}</td> })}</tr> }
        .into_any()
}

fn share_cell(class: &'static str, operations: u64, total: f64) -> AnyView {
    let share = operations as f64 / total;
    view! {
        <td title=format!("{} operations", grouped(operations))>
            <span class="share">
                {format!("{:.1}%", 100.0 * share)}
                <i class=class style=("--share", share.to_string()) />
            </span>
        </td>
    }
    .into_any()
}

fn csv(report: &Scalability) -> String {
    cilkscale::write(report.regions.iter().map(|region| {
        let Region { ref tag, work, span, burdened_span } = *region;
        cilkscale::Row { tag, work, span, burdened_span }
    }))
}

fn line_table(tools: Tools, lines: &[LineShare]) -> Table {
    let mut table = Table::new(&["Line", "Source", "Work (operations)", "Span (operations)"]);
    for &LineShare { place, work, span } in lines {
        let (name, source) = (tools.name_of(place), tools.text_at(place).unwrap_or_default());
        table.push(vec![name.into(), source.into(), work.into(), span.into()]);
    }
    table
}
