//! A fit as a sentence and as a table, for the page and the command line alike.

use formats::table::Table;
use models::fit::{Fit, Law, Limit, Row};
use protocol::timings::FitReport;

use crate::Provenance;
use crate::number::{counted, grouped, percent, short, signed_percent};

/// The sentence on what limits scaling.
pub fn verdict(fit: &Fit) -> String {
    let (last, best) = (fit.last(), fit.fastest());
    let on = |row: &Row| counted(row.workers.into(), "worker");
    let serial = fit.plain.serial_fraction;
    let reached = format!("{}× on {}", short(last.speedup), on(last));
    match fit.limit {
        Limit::NoneYet => format!(
            "Nothing limits scaling yet: the speedup is {reached}, an efficiency of {}.",
            percent(last.efficiency)
        ),
        Limit::Superlinear => format!(
            "The speedup is superlinear, {reached}: the baseline pays for something that the larger runs do not, such as cache misses."
        ),
        Limit::NoGain => format!(
            "More workers gain nothing over {}: the work is not being shared, or sharing it costs more than it saves.",
            on(&fit.rows[0])
        ),
        Limit::SerialCode => format!(
            "Serial code limits scaling: about {} of the work is not shared, which caps the speedup at {}×.",
            percent(serial),
            short(1.0 / serial)
        ),
        Limit::Overhead => {
            let law = fit.with_overhead.unwrap_or(fit.plain);
            format!(
                "Overhead that grows with the workers limits scaling: each adds {} of the one-worker time, so the speedup should peak near {} workers.",
                percent(law.overhead_per_worker),
                short(law.best_workers().unwrap_or(f64::INFINITY).round())
            )
        }
        Limit::Slowdown => format!(
            "Overhead limits scaling: the run is fastest on {}, and takes {} longer on {}.",
            on(best),
            percent(last.time.median / best.time.median - 1.0),
            grouped(last.workers.into())
        ),
        Limit::TooFewRows => format!(
            "The speedup is {reached}, as if {} of the work were serial; it takes a third number of workers to tell that from overhead.",
            percent(serial)
        ),
        Limit::Unexplained => format!(
            "Neither serial code nor a steady overhead explains these times, which reach {reached}: look for noise, uneven shares of work, or a step in the hardware."
        ),
    }
}

/// The headings, and then each row with its numbers rounded.
pub fn readable_rows(report: &FitReport) -> Vec<[String; 8]> {
    let fit = &report.fit;
    let cells = |row: &Row| {
        let residual = |law: Law| signed_percent(law.residual(row));
        [
            grouped(row.workers.into()),
            grouped(row.repeats.into()),
            short(row.time.median),
            format!("{:.3}", row.speedup),
            percent(row.efficiency),
            row.karp_flatt.map_or("–".into(), |fraction| format!("{fraction:.3}")),
            residual(fit.plain),
            fit.with_overhead.map_or("–".into(), residual),
        ]
    };
    [headings(report, |_| String::new())].into_iter().chain(fit.rows.iter().map(cells)).collect()
}

/// With every digit. It reads back in as a table of timings.
pub fn table(report: &FitReport) -> Table {
    let fit = &report.fit;
    let mut table = Table::new(&headings(report, |source| format!(" [{}]", source.name())));
    for row in &fit.rows {
        table.push(vec![
            row.workers.into(),
            row.repeats.into(),
            row.time.median.into(),
            row.speedup.into(),
            row.efficiency.into(),
            row.karp_flatt.into(),
            fit.plain.residual(row).into(),
            fit.with_overhead.map(|law| law.residual(row)).into(),
        ]);
    }
    table
}

/// `mark` says where a column's numbers came from. The unit comes last, so that it can be read back.
fn headings(report: &FitReport, mark: fn(Provenance) -> String) -> [String; 8] {
    let (given, fitted) = (mark(report.provenance), mark(Provenance::Model));
    let unit = if report.unit.is_empty() { String::new() } else { format!(" ({})", report.unit) };
    [
        "Workers".to_owned(),
        "Runs".to_owned(),
        format!("Time{given}{unit}"),
        format!("Speedup{given}"),
        format!("Efficiency{given}"),
        format!("Karp-Flatt{given}"),
        format!("Residual{fitted}"),
        format!("With overhead{fitted}"),
    ]
}
