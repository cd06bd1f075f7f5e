//! The kinds of miss, by level, by source line and by array.

use charts::number::{bytes, grouped, short};
use formats::table::{Cell, Table};
use leptos::prelude::*;
use models::Provenance::Simulated;
use models::cache::{Cause, Counts, Outcome, Share};
use protocol::Program;
use protocol::cache::CacheReport;

use super::Study;
use crate::export::CsvButton;
use crate::widgets::heading;

#[derive(Clone)]
pub struct Row {
    name: String,
    /// The source line, if it stands for one.
    code: String,
    counts: Counts,
}

/// The CSV has them all.
const MOST_ROWS: usize = 20;

const OTHER_INSTRUCTIONS: &str = "“Other instructions” has the accesses with no I line before them, \
    and those of instructions that come after the first 32,768.";

pub fn tables(study: Study) -> AnyView {
    let chosen = RwSignal::new(0_usize);
    let count = Memo::new(move |_| study.report.get().map_or(1, |it| it.summary.levels.len()));
    let level = Memo::new(move |_| chosen.get().min(count.get() - 1));
    let choice = move |index: usize| {
        let is_chosen = move || (level.get() == index).to_string();
        view! { <button type="button" class="button quiet small" aria-pressed=is_chosen on:click=move |_| chosen.set(index)>{format!("L{}", index + 1)}</button> }
    };
    let choices = move || {
        let levels = (0..count.get()).map(choice).collect_view();
        (count.get() > 1).then(
            || view! { <div class="cache-subjects" role="group" aria-label="Level">{levels}</div> },
        )
    };
    let content = move || {
        let report = study.report.get()?;
        let level = level.get().min(report.summary.levels.len() - 1);
        let kinds = report.kinds_of_miss(level);
        let program = study.program.get_untracked();
        let of_cause = |share: &Share| {
            Row::of_cause(share.origin.cause, share.levels[level], program.as_ref())
        };
        let of_array = |share: &Share| {
            Row::new(report.catalogue.array_of(share).name.clone(), share.levels[level])
        };
        let sorted = |mut rows: Vec<Row>| {
            rows.sort_by_key(|row| std::cmp::Reverse(row.counts.misses()));
            rows
        };
        let (cause, array) =
            if program.is_some() { ("Line", "Array") } else { ("Instruction", "Addresses") };
        // A trace without I lines would give one row, which repeats the totals.
        let has_causes = report.by_cause.iter().any(|share| share.origin.cause != Cause::Unknown);
        let grouped_by = |first: &'static str, name, rows| {
            let group = if first == "Line" { "source line".into() } else { first.to_lowercase() };
            let title = format!("L{} misses by {group}", level + 1);
            table(&title, first, name, sorted(rows), kinds)
        };
        Some(view! {
            {has_causes.then(|| grouped_by(cause, "misses-by-line", report.by_cause.iter().map(of_cause).collect()))}
            {grouped_by(array, "misses-by-array", report.by_array.iter().map(of_array).collect())}
            <p class="reading" data-testid="level-totals">{describe_level(&report, level)}</p>
            {(program.is_none() && has_other_instructions(&report)).then(|| view! { <p class="hint">{OTHER_INSTRUCTIONS}</p> })}
            {(report.summary.accesses() > 0).then(|| view! { <p class="reading">{access_time(&report)}</p> })}
        })
    };
    view! { {choices} {content} }.into_any()
}

/// `first` heads its first column, and `name` is that of its CSV file.
pub fn table(
    title: &str,
    first: &'static str,
    name: &'static str,
    rows: Vec<Row>,
    kinds: &'static [Outcome],
) -> AnyView {
    let most = rows.iter().map(|row| row.counts.misses()).max().unwrap_or(0).max(1);
    let row = |row: &Row| {
        let counts = row.counts;
        let part = |&kind: &Outcome| {
            let width = format!("width:{}%", 100.0 * counts[kind] as f64 / most as f64);
            view! { <i class=kind_class(kind) style=width /> }
        };
        view! {
            <tr>
                <th scope="row">{row.name.clone()}{(!row.code.is_empty()).then(|| view! { <code>{row.code.clone()}</code> })}</th>
                <td>{grouped(counts.accesses())}</td>
                <td><b>{grouped(counts.misses())}</b></td>
                {kinds.iter().map(|&kind| view! { <td>{grouped(counts[kind])}</td> }).collect_view()}
                <td class="bar"><div aria-hidden="true">{kinds.iter().map(part).collect_view()}</div></td>
            </tr>
        }
    };
    let body = rows.iter().take(MOST_ROWS).map(row).collect_view();
    let more =
        (rows.len() > MOST_ROWS).then(|| format!("{first} (top {MOST_ROWS} of {})", rows.len()));
    let kind = |&kind: &Outcome| view! { <th scope="col"><i class=kind_class(kind) /><span>{kind.name()}</span></th> };
    let csv = Callback::new(move |()| Some(csv(first, &rows)));
    view! {
        {heading(title, Simulated.into(), view! { <CsvButton name table=csv /> }.into_any())}
        <div class="table-scroll cache-counts" tabindex="0" role="group" aria-label=name.replace('-', " ")>
            <table class="data-table stacks" data-testid=name>
                <thead><tr>
                    <th scope="col">{more.unwrap_or(first.into())}</th><th scope="col">"Accesses"</th><th scope="col">"Misses"</th>
                    {kinds.iter().map(kind).collect_view()}
                    <td class="bar" />
                </tr></thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// With three digits, since 99.5% is not all.
pub fn rate(fraction: f64) -> String {
    format!("{}%", short(100.0 * fraction))
}

impl Row {
    pub fn new(name: String, counts: Counts) -> Row {
        Row { name, code: String::new(), counts }
    }

    fn of_cause(cause: Cause, counts: Counts, program: Option<&Program>) -> Row {
        let place = match cause {
            Cause::Line(place) => place,
            Cause::Instruction(address) => return Row::new(format!("{address:#x}"), counts),
            Cause::Unknown if program.is_none() => {
                return Row::new("Other instructions".into(), counts);
            }
            Cause::Unknown => return Row::new("Not known".into(), counts),
        };
        let files = program.map_or(&[][..], |program| &program.files);
        let file = files.get(place.file as usize);
        let code = file.and_then(|file| file.text.lines().nth(place.line as usize - 1));
        let name = match file {
            Some(file) if files.len() > 1 => format!("{}:{}", file.name, place.line),
            _ => place.line.to_string(),
        };
        Row { name, code: code.unwrap_or_default().trim().to_owned(), counts }
    }
}

fn has_other_instructions(report: &CacheReport) -> bool {
    let is_unknown = |share: &Share| share.origin.cause == Cause::Unknown;
    report.by_cause.len() > 1 && report.by_cause.iter().any(is_unknown)
}

fn kind_class(kind: Outcome) -> String {
    format!("miss-{}", kind.name().replace(' ', "-"))
}

fn csv(first: &str, rows: &[Row]) -> Table {
    let mut headings = vec![first, "Source", "accesses", "misses (simulated)"];
    headings.extend(Outcome::MISSES.map(Outcome::name));
    let mut table = Table::new(&headings);
    for Row { name, code, counts } in rows {
        let numbers = [counts.accesses(), counts.misses()]
            .into_iter()
            .chain(Outcome::MISSES.map(|it| counts[it]));
        let names = [name.clone(), code.clone()].map(Cell::from);
        table.push(names.into_iter().chain(numbers.map(Cell::from)).collect());
    }
    table
}

fn describe_level(report: &CacheReport, index: usize) -> String {
    let level = report.summary.levels[index];
    format!(
        "L{}: hits {}, misses {}, evictions {}, write-backs {}. Traffic below it: {}.",
        index + 1,
        grouped(level.counts[Outcome::Hit]),
        grouped(level.counts.misses()),
        grouped(level.evictions),
        grouped(level.write_backs),
        bytes(level.bytes_below),
    )
}

/// Such as "1 + 25% × (10 + 50% × 100)".
fn access_time(CacheReport { summary, hierarchy, .. }: &CacheReport) -> String {
    let (mut formula, mut below) = (hierarchy.memory_latency.to_string(), summary.memory_accesses);
    for (index, level) in hierarchy.levels.iter().enumerate().rev() {
        let accesses = summary.levels[index].counts.accesses();
        formula = format!(
            "{} + {} × {formula}",
            level.latency,
            rate(below as f64 / accesses.max(1) as f64)
        );
        if index > 0 {
            formula = format!("({formula})");
        }
        below = accesses;
    }
    format!(
        "Average access time = {formula} = {} cycles.",
        short(summary.average_access_time(hierarchy))
    )
}
