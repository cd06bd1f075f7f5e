//! What `spanlab check` prints for a reader.

use std::cmp::Reverse;

use charts::number::{counted, grouped, percent, short};
use models::graph::CostModel;
use models::laws::parallelism;
use protocol::Ending;
use protocol::inspection::{LineShare, Region};

use super::Check;
use crate::annotate::{self, Annotator, line_text};
use crate::table::Align::{Left, Right};
use crate::table::{printable, table};

/// How many lines are listed for the work, and how many for the span.
const HEAVIEST_LINES: usize = 5;
const LONGEST_QUOTE: usize = 60;
const LAST_OUTPUT_LINES: usize = 10;

pub(super) fn check(check: &Check) -> String {
    let sections =
        [totals(check), regions(check), lines(check), failed_exit(check), verdict(check)];
    let sections: Vec<_> = sections.into_iter().filter(|section| !section.is_empty()).collect();
    problems(check, &annotate::to_stdout()) + &sections.join("\n")
}

/// The races and the fault, each followed by an empty line.
pub(super) fn problems(check: &Check, annotator: &Annotator) -> String {
    let races = check.report.races.iter().map(|race| annotator.race(&check.files, race));
    let fault = match &check.report.ending {
        Ending::Fault { message, place } => Some(annotator.fault(&check.files, message, *place)),
        _ => None,
    };
    races.chain(fault).map(|problem| problem + "\n").collect()
}

fn totals(check: &Check) -> String {
    let totals = &check.totals;
    let whole = check.scalability.regions.last().map_or(0, |region| region.work);
    let subject = if check.has_fault() {
        "The part that ran"
    } else if totals.operations < whole {
        "The marked region"
    } else {
        "The whole program"
    };
    let unit = match totals.cost {
        CostModel::Operations => "operations",
        CostModel::Unit => "strands",
    };
    let rows = [
        ("Work", grouped(totals.work)),
        ("Span", grouped(totals.span)),
        ("Parallelism", short(totals.parallelism())),
        ("Burdened span", grouped(totals.burdened_span)),
        ("Burdened parallelism", short(totals.burdened_parallelism())),
    ];
    let rows = rows.map(|(name, value)| [name.to_owned(), value]);
    format!("{subject}, counted in {unit}\n{}", table([Left, Right], &rows))
}

fn regions(check: &Check) -> String {
    let Some((whole, tagged @ [_, ..])) = check.scalability.regions.split_last() else {
        return String::new();
    };
    let row = |name: &str, region: &Region| {
        let over = |span: u64| short(parallelism(region.work as f64, span as f64));
        let (work, span) = (grouped(region.work), grouped(region.span));
        [name.to_owned(), work, span, over(region.span), over(region.burdened_span)]
    };
    let mut rows = vec![["Tag", "Work", "Span", "Parallelism", "Burdened"].map(str::to_owned)];
    rows.extend(tagged.iter().map(|region| row(&region.tag, region)));
    rows.push(row("(whole program)", whole));
    format!("Regions, counted in operations\n{}", table([Left, Right, Right, Right, Right], &rows))
}

fn lines(check: &Check) -> String {
    let lines = &check.scalability.lines;
    let mut shown = heaviest(lines, |line| line.work);
    shown.extend(heaviest(lines, |line| line.span));
    shown.sort_by_key(|line| (line.place.file, line.place.line));
    shown.dedup();
    if shown.is_empty() {
        return String::new();
    }
    let share = |line: &LineShare, part: fn(&LineShare) -> u64| {
        percent(part(line) as f64 / lines.iter().map(part).sum::<u64>().max(1) as f64)
    };
    let row = |line: &LineShare| {
        let place = format!("{}:{}", check.files[line.place.file as usize].name, line.place.line);
        let quote = line_text(&check.files, line.place).chars().take(LONGEST_QUOTE).collect();
        [share(line, |it| it.work), share(line, |it| it.span), place, quote]
    };
    let mut rows = vec![["Work", "Span", "Line", ""].map(str::to_owned)];
    rows.extend(shown.iter().map(row));
    format!("The lines with the most operations\n{}", table([Right, Right, Left, Left], &rows))
}

fn heaviest(lines: &[LineShare], part: fn(&LineShare) -> u64) -> Vec<LineShare> {
    let mut lines: Vec<_> = lines.iter().copied().filter(|line| part(line) > 0).collect();
    lines.sort_by_key(|line| Reverse(part(line)));
    lines.truncate(HEAVIEST_LINES);
    lines
}

/// A program that only printed its usage has no races, and that must not pass unnoticed.
fn failed_exit(check: &Check) -> String {
    let status = match check.report.ending {
        Ending::Exited(status) if status as u8 != 0 => status as u8,
        _ => return String::new(),
    };
    let lines: Vec<_> = check.execution.output.lines().collect();
    let last = &lines[lines.len().saturating_sub(LAST_OUTPUT_LINES)..];
    let quoted: String = last.iter().map(|line| format!("  {}\n", printable(line))).collect();
    let lead_in = if last.is_empty() { "" } else { " Its output ended with:" };
    format!("The program exited with status {status}.{lead_in}\n{quoted}")
}

fn verdict(check: &Check) -> String {
    let races = match check.report.races.len() {
        0 => "No races".to_owned(),
        count => counted(count as u64, "race"),
    };
    let fault = if check.has_fault() { " before the fault" } else { " and no fault" };
    let mut verdict = format!("{races}{fault}, for this input.");
    if !check.report.is_complete {
        verdict += " The check reached a limit, so there may be more races.";
    }
    if check.totals.spawns == 0 && !check.has_fault() {
        verdict += " Nothing was spawned.";
    }
    verdict + "\n"
}
