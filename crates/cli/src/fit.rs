//! `spanlab fit`

use anyhow::{Result, anyhow, ensure};
use charts::gallery::timings::{readable_rows, verdict};
use models::fit::{Law, Row};
use protocol::timings::{FitReport, FitRequest};
use serde_json::{Value, json};

use crate::options::FitOptions;
use crate::table::{Align, printable, table};
use crate::{Findings, sources};

pub fn fit(options: &FitOptions) -> Result<Findings> {
    let table = sources::read_text(&options.file, formats::timings::SIZE_LIMIT)?.into();
    let request = FitRequest { table, series: options.series.clone().unwrap_or_default() };
    let file = options.file.display();
    let report = driver::fit_timings(&request).map_err(|cause| anyhow!("{file}: {cause}"))?;
    if let Some(wanted) = &options.series {
        ensure!(*wanted == report.name, "{file} has no series `{wanted}`. {}", choices(&report));
    }
    let text = if options.json { format!("{:#}\n", to_json(&report)) } else { describe(&report) };
    Ok(Findings { text, has_problems: false })
}

fn to_json(report: &FitReport) -> Value {
    let fit = &report.fit;
    let row = |row: &Row| {
        json!({
            "workers": row.workers,
            "time": row.time.median,
            "repeats": row.repeats,
            "speedup": row.speedup,
            "efficiency": row.efficiency,
            "karp_flatt": row.karp_flatt,
            "residual": fit.plain.residual(row),
            "residual_with_overhead": fit.with_overhead.map(|law| law.residual(row)),
        })
    };
    let with_overhead = fit.with_overhead.map(|law| {
        json!({ "serial_fraction": law.serial_fraction, "overhead_per_worker": law.overhead_per_worker })
    });
    json!({
        "serial_fraction": fit.plain.serial_fraction,
        "with_overhead": with_overhead,
        "rows": fit.rows.iter().map(row).collect::<Vec<_>>(),
        "unit": Some(&report.unit).filter(|unit| !unit.is_empty()),
        "series": Some(&report.name).filter(|name| !name.is_empty()),
        "all_series": report.names.iter().filter(|name| !name.is_empty()).collect::<Vec<_>>(),
        "verdict": verdict(fit),
        "notes": report.notes,
    })
}

fn describe(report: &FitReport) -> String {
    let fit = &report.fit;
    let rows = readable_rows(report);
    let name = if report.name.is_empty() { String::new() } else { format!(" of {}", report.name) };
    let mut lines = vec![format!("Amdahl's law: serial fraction {:.4}", fit.plain.serial_fraction)];
    lines.extend(fit.with_overhead.map(|Law { serial_fraction, overhead_per_worker, .. }| {
        format!("With overhead: serial fraction {serial_fraction:.4}, and {overhead_per_worker:.5} for each added worker")
    }));
    lines.push(verdict(fit));
    lines.extend(report.notes.iter().cloned());
    lines.extend((report.names.len() > 1).then(|| choices(report)));
    let lines: String = lines.iter().map(|line| printable(line) + "\n").collect();
    format!("Median times{}\n{}\n{lines}", printable(&name), table([Align::Right; 8], &rows))
}

fn choices(report: &FitReport) -> String {
    if report.name.is_empty() {
        return "It has only one, so leave out --series.".into();
    }
    let names: Vec<_> = report.names.iter().map(|name| format!("`{}`", printable(name))).collect();
    format!("--series takes {}.", names.join(", "))
}
