//! A cache report as text and as JSON.

use charts::number::{counted, grouped, percent, short};
use models::cache::{Cause, Counts, LevelSummary, Outcome, Share};
use protocol::SourceFile;
use protocol::cache::CacheReport;
use serde_json::{Value, json};

use crate::check::json::fault;
use crate::table::{Align, table};

const ROWS_IN_TEXT: usize = 8;

pub fn json(report: &CacheReport, files: &[SourceFile]) -> String {
    let CacheReport { summary, catalogue, .. } = report;
    let level = |level: &LevelSummary| {
        let LevelSummary { counts, evictions, write_backs, bytes_below } = *level;
        let more = json!({ "evictions": evictions, "write_backs": write_backs, "bytes_below": bytes_below });
        with_counts(more, counts)
    };
    let by_line = report.by_cause.iter().map(|share| {
        let cause = match share.origin.cause {
            Cause::Line(at) => json!({ "file": file_name(files, at.file), "line": at.line }),
            Cause::Instruction(address) => json!({ "instruction": format!("{address:#x}") }),
            Cause::Unknown => json!({}),
        };
        with_counts(cause, share.levels[0])
    });
    let by_array = report.by_array.iter().map(|share| {
        with_counts(json!({ "name": catalogue.array_of(share).name }), share.levels[0])
    });
    let whole = json!({
        "evictions": summary.levels[0].evictions,
        "average_access_time": summary.average_access_time(&report.hierarchy),
        "levels": summary.levels.iter().map(level).collect::<Vec<_>>(),
        "by_line": by_line.collect::<Vec<_>>(),
        "by_array": by_array.collect::<Vec<_>>(),
        "workers": summary.workers.len(),
        "invalidations": summary.invalidations,
        "steals": report.steals,
        "serial_misses": report.serial_misses(),
        "fault": fault(files, &report.ending),
    });
    format!("{:#}\n", with_counts(whole, summary.levels[0].counts))
}

pub fn text(report: &CacheReport, files: &[SourceFile]) -> String {
    let CacheReport { summary, hierarchy, catalogue, .. } = report;
    let mut text = String::new();
    for ((level, counted_there), number) in hierarchy.levels.iter().zip(&summary.levels).zip(1..) {
        let counts = counted_there.counts;
        let mut rows = vec![
            ["Hits".to_owned(), grouped(counts[Outcome::Hit])],
            ["Misses".to_owned(), grouped(counts.misses())],
        ];
        let kinds = report.kinds_of_miss(number - 1).iter();
        rows.extend(kinds.map(|&kind| [format!("  {}", kind.name()), grouped(counts[kind])]));
        rows.push(["Evictions".to_owned(), grouped(counted_there.evictions)]);
        rows.push(["Miss rate".to_owned(), percent(counts.miss_rate())]);
        text += &format!(
            "L{number}, simulated: {} of {} of {}\n{}\n",
            counted(level.sets.into(), "set"),
            counted(level.ways.into(), "way"),
            counted(level.line.into(), "byte"),
            table([Align::Left, Align::Right], &rows),
        );
    }
    let time = short(summary.average_access_time(hierarchy));
    text += &format!("Average access time: {time} cycles\n");
    if report.serial.is_some() {
        text += &format!(
            "{}, {} and {}. One worker misses {} times in L1.\n",
            counted(summary.workers.len() as u64, "private cache"),
            counted(report.steals.into(), "steal"),
            counted(summary.invalidations, "invalidation"),
            grouped(report.serial_misses()),
        );
    }
    let cause = |share: &Share| match share.origin.cause {
        Cause::Line(place) => format!("{}:{}", file_name(files, place.file), place.line),
        Cause::Instruction(address) => format!("{address:#x}"),
        Cause::Unknown => "elsewhere".to_owned(),
    };
    if report.by_cause.iter().any(|share| share.origin.cause != Cause::Unknown) {
        let heading = if files.is_empty() { "Instruction" } else { "Line" };
        text += &shares(heading, &report.by_cause, cause);
    }
    text + &shares("Array", &report.by_array, |share| catalogue.array_of(share).name.clone())
}

fn with_counts(mut object: Value, counts: Counts) -> Value {
    object["accesses"] = counts.accesses().into();
    object["hits"] = counts[Outcome::Hit].into();
    object["misses"] = counts.misses().into();
    for kind in Outcome::MISSES {
        object[kind.name().replace(' ', "_")] = counts[kind].into();
    }
    object
}

fn shares(heading: &str, shares: &[Share], name: impl Fn(&Share) -> String) -> String {
    let headings = [heading, "Accesses", "L1 misses", "Compulsory", "Capacity", "Conflict"];
    let mut rows = vec![headings.map(str::to_owned)];
    rows.extend(shares.iter().take(ROWS_IN_TEXT).map(|share| {
        let counts = share.levels[0];
        let [compulsory, capacity, conflict, ..] = Outcome::MISSES.map(|it| grouped(counts[it]));
        let (accesses, misses) = (grouped(counts.accesses()), grouped(counts.misses()));
        [name(share), accesses, misses, compulsory, capacity, conflict]
    }));
    let mut aligns = [Align::Right; 6];
    aligns[0] = Align::Left;
    format!("\n{}", table(aligns, &rows))
}

fn file_name(files: &[SourceFile], index: u32) -> &str {
    files.get(index as usize).map_or("", |file| &file.name)
}
