//! `spanlab check --json`. Graders' scripts rely on these keys.

use models::graph::Place;
use models::laws::parallelism;
use protocol::inspection::{Access, LineShare, Race, Region};
use protocol::{Ending, SourceFile};
use serde_json::{Value, json};

use super::Check;
use crate::options::cost_name;

pub(super) fn check(check: &Check) -> Value {
    let Check { files, report, totals, execution, scalability } = check;
    let exit_status = match report.ending {
        Ending::Exited(status) => Some(status as u8),
        _ => None,
    };
    json!({
        "cost": cost_name(totals.cost),
        "work": totals.work,
        "span": totals.span,
        "parallelism": totals.parallelism(),
        "burdened_span": totals.burdened_span,
        "burdened_parallelism": totals.burdened_parallelism(),
        "strands": totals.strands,
        "spawns": totals.spawns,
        "races": Value::from_iter(report.races.iter().map(|it| race(files, it))),
        "races_are_complete": report.is_complete && !check.has_fault(),
        "fault": fault(files, &report.ending),
        "exit_status": exit_status,
        "output": execution.output,
        "regions": Value::from_iter(scalability.regions.iter().map(region)),
        "lines": Value::from_iter(scalability.lines.iter().map(|it| line(files, it))),
    })
}

pub fn fault(files: &[SourceFile], ending: &Ending) -> Value {
    let Ending::Fault { message, place } = ending else { return Value::Null };
    json!({
        "message": message,
        "file": place.map(|place| file_name(files, place)),
        "line": place.map(|place| place.line),
    })
}

fn race(files: &[SourceFile], race: &Race) -> Value {
    let access = |access @ Access { place, .. }: Access| {
        let file = file_name(files, place);
        json!({ "kind": access.kind(), "file": file, "line": place.line })
    };
    json!({ "variable": race.variable, "first": access(race.first), "second": access(race.second) })
}

fn region(Region { tag, work, span, burdened_span }: &Region) -> Value {
    json!({
        "tag": tag,
        "work": work,
        "span": span,
        "parallelism": parallelism(*work as f64, *span as f64),
        "burdened_span": burdened_span,
    })
}

fn line(files: &[SourceFile], &LineShare { place, work, span }: &LineShare) -> Value {
    json!({ "file": file_name(files, place), "line": place.line, "work": work, "span": span })
}

fn file_name(files: &[SourceFile], place: Place) -> &str {
    &files[place.file as usize].name
}
