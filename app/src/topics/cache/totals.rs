//! The whole run's figures: in all, and worker by worker.

use charts::number::{counted, grouped, short};
use leptos::prelude::*;
use models::Provenance;
use models::cache::Outcome;
use protocol::cache::CacheReport;

use super::Study;
use super::misses::{Row, rate, table};
use crate::widgets::metric;

pub fn metrics(study: Study) -> AnyView {
    let one = move |name, value: fn(&CacheReport) -> String| {
        let value = move || study.report.get().map_or("–".into(), |report| value(&report));
        metric(name, Provenance::Simulated, Signal::derive(value))
    };
    let has_workers = Memo::new(move |_| study.setup.read().workers() > 1);
    view! {
        <dl class="metrics cache-totals" class:outdated=study.is_outdated>
            {one("Accesses", |it| grouped(it.summary.accesses()))}
            {one("L1 misses", |it| grouped(it.summary.levels[0].counts.misses()))}
            {one("Miss rate", |it| rate(it.summary.levels[0].counts.miss_rate()))}
            {one("Compulsory", |it| count(it, Outcome::Compulsory))}
            {one("Capacity", |it| count(it, Outcome::Capacity))}
            {one("Conflict", |it| count(it, Outcome::Conflict))}
            {move || has_workers.get().then(|| view! {
                {one("True sharing", |it| count(it, Outcome::TrueSharing))}
                {one("False sharing", |it| count(it, Outcome::FalseSharing))}
            })}
            {one("Average cycles", |it| short(it.summary.average_access_time(&it.hierarchy)))}
        </dl>
    }
    .into_any()
}

/// It is empty with one worker.
pub fn workers(study: Study) -> AnyView {
    let content = move || {
        let report = study.report.get().filter(|report| report.serial.is_some())?;
        let own = report.summary.workers.iter().enumerate();
        let mut rows: Vec<_> =
            own.map(|(at, &counts)| Row::new(format!("Worker {at}"), counts)).collect();
        rows.push(Row::new("All together".into(), report.summary.levels[0].counts));
        rows.extend(report.serial.map(|counts| Row::new("One worker alone".into(), counts)));
        Some(view! {
            {table("Private caches", "Cache", "workers", rows, report.kinds_of_miss(0))}
            <p class="reading" data-testid="steal-cost">{cost_of_sharing_out(&report)}</p>
        })
    };
    content.into_any()
}

fn count(report: &CacheReport, kind: Outcome) -> String {
    grouped(report.summary.levels[0].counts[kind])
}

fn cost_of_sharing_out(report: &CacheReport) -> String {
    let counts = report.summary.levels[0].counts;
    let (misses, alone) = (counts.misses(), report.serial_misses());
    let sharing = counts[Outcome::TrueSharing] + counts[Outcome::FalseSharing];
    if report.summary.workers.iter().filter(|counts| counts.accesses() > 0).count() < 2 {
        return "One worker makes all the accesses: nothing here runs in parallel.".to_owned();
    }
    if misses <= alone {
        return format!(
            "Sharing out the work costs no extra misses: {} against {} on one worker. More workers bring more cache.",
            grouped(misses),
            grouped(alone),
        );
    }
    let cold = (misses - alone).saturating_sub(sharing);
    let cause = match report.steals {
        0 => "each worker fills a cache of its own".to_owned(),
        steals => format!(
            "a thief starts without its victim’s lines: {} for each of {}",
            short(cold as f64 / f64::from(steals)),
            counted(steals.into(), "steal"),
        ),
    };
    format!(
        "Misses rise by {} over one worker’s. Invalidations cause {}, and the other {} come because {cause}.",
        grouped(misses - alone),
        grouped(misses - alone - cold),
        grouped(cold),
    )
}
