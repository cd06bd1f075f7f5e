//! A user's own timings, beside the two laws that were fitted to them.

mod words;

use models::fit::{Fit, Law, Row};
use protocol::timings::FitReport;

pub use self::words::{readable_rows, table, verdict};
use crate::number::{counted, percent, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

pub fn speedup(report: &FitReport) -> Chart {
    let fit = &report.fit;
    let counts = counts(fit);
    let point = |row: &Row| {
        let (low, high) = (fit.baseline / row.time.maximum, fit.baseline / row.time.minimum);
        Point::new(row.workers.into(), row.speedup).spread(low, high)
    };
    let mut series = vec![Series::model("Linear speedup", &counts, |it| it).weight(Weight::Faint)];
    series.extend(curves(fit, |law, workers| fit.baseline / law.time(workers)));
    series.push(measured(report, fit.rows.iter().map(point)));
    let top = fit.rows.iter().map(|row| fit.baseline / row.time.minimum).fold(1.0, f64::max) * 1.4;
    let level = |y: f64| Marker::Level { y, label: format!("Parallelism {}", short(y)) };
    let best = fit.fastest();
    Chart {
        title: "Speedup".into(),
        reading: format!(
            "The best speedup is {}×, on {}.",
            short(best.speedup),
            counted(best.workers.into(), "worker")
        ),
        x: workers_axis(fit),
        y: Axis::new("Speedup", Scale::Linear).unit("×").from(0.0).up_to(top),
        series,
        markers: report.parallelism.map(level).into_iter().collect(),
    }
}

pub fn efficiency(report: &FitReport) -> Chart {
    let fit = &report.fit;
    let point = |row: &Row| Point::new(row.workers.into(), 100.0 * row.efficiency);
    let mut series = curves(fit, |law, workers| 100.0 * fit.baseline / law.time(workers) / workers);
    series.push(measured(report, fit.rows.iter().map(point)));
    Chart {
        title: "Efficiency".into(),
        reading: format!(
            "On {}, {} of their time goes on work that one worker would also do.",
            counted(fit.last().workers.into(), "worker"),
            percent(fit.last().efficiency)
        ),
        x: workers_axis(fit),
        y: Axis::new("Efficiency", Scale::Linear).unit("%").from(0.0),
        series,
        markers: Vec::new(),
    }
}

pub fn karp_flatt(report: &FitReport) -> Chart {
    let fit = &report.fit;
    let point = |row: &Row| Some(Point::new(row.workers.into(), 100.0 * row.karp_flatt?));
    let points: Vec<Point> = fit.rows.iter().filter_map(point).collect();
    let (low, high) =
        points.iter().fold((0.0f64, 1.0f64), |(low, high), it| (low.min(it.y), high.max(it.y)));
    let ends =
        [points.first(), points.last()].map(|point| short(point.map_or(f64::NAN, |it| it.y)));
    let trend = match ends {
        [first, last] if first == last => format!("It is {first}%."),
        [first, last] => format!("It goes from {first}% to {last}%."),
    };
    let meaning = match fit.rows[0].workers {
        1 => "If it stays level, suspect serial code; if it rises, overhead.",
        _ => "With no one-worker run it starts too low, so trust the fits.",
    };
    Chart {
        title: "Karp-Flatt metric".into(),
        reading: format!("The serial fraction that would explain each speedup. {trend} {meaning}"),
        x: workers_axis(fit),
        y: Axis::new("Serial fraction", Scale::Linear)
            .unit("%")
            .from(low * 1.25)
            .up_to(high * 1.25),
        series: vec![measured(report, points)],
        markers: Vec::new(),
    }
}

pub fn residuals(report: &FitReport) -> Chart {
    let fit = &report.fit;
    let line = |(name, law, weight): (&str, Law, Weight)| {
        let point = |row: &Row| Point::new(row.workers.into(), 100.0 * law.residual(row));
        Series::new(name, Provenance::Model, fit.rows.iter().map(point)).weight(weight)
    };
    let series: Vec<Series> = laws(fit).map(line).collect();
    let reach =
        series.iter().flat_map(|it| &it.points).fold(1.0f64, |most, it| most.max(it.y.abs()));
    let error = |law: Law| percent((law.error(&fit.rows) * 1e4).round() / 1e4);
    let other = fit.with_overhead.map(|law| format!(", and {} with overhead", error(law)));
    Chart {
        title: "Residuals".into(),
        reading: format!(
            "Above zero, the run is slower than the fit. The typical miss is {}{}.",
            error(fit.plain),
            other.unwrap_or_default()
        ),
        x: workers_axis(fit),
        y: Axis::new("Measured less fitted time", Scale::Linear)
            .unit("%")
            .from(-reach * 1.2)
            .up_to(reach * 1.2),
        series,
        markers: vec![Marker::Level { y: 0.0, label: String::new() }],
    }
}

fn laws(fit: &Fit) -> impl Iterator<Item = (&'static str, Law, Weight)> {
    let with_overhead = fit.with_overhead.map(|law| ("With overhead", law, Weight::Strong));
    [("Amdahl’s law", fit.plain, Weight::Normal)].into_iter().chain(with_overhead)
}

fn curves(fit: &Fit, value: impl Fn(Law, f64) -> f64) -> Vec<Series> {
    let counts = counts(fit);
    let curve =
        |(name, law, weight)| Series::model(name, &counts, |it| value(law, it)).weight(weight);
    laws(fit).map(curve).collect()
}

fn measured(report: &FitReport, points: impl IntoIterator<Item = Point>) -> Series {
    let name = if report.name.is_empty() { "Runs" } else { &report.name };
    Series::new(name, report.provenance, points).shape(Shape::Dots)
}

/// The measured numbers of workers, and enough whole ones between them for a smooth curve.
fn counts(fit: &Fit) -> Vec<f64> {
    const STEPS: u32 = 96;
    let (first, last) = (f64::from(fit.rows[0].workers), f64::from(fit.last().workers));
    let between =
        |step: u32| (first * (last / first).powf(f64::from(step) / f64::from(STEPS))).round();
    let measured = fit.rows.iter().map(|row| f64::from(row.workers));
    let mut counts: Vec<f64> = (0..=STEPS).map(between).chain(measured).collect();
    counts.sort_by(f64::total_cmp);
    counts.dedup();
    counts
}

/// Doublings over a wide range would crowd into the left of a linear axis.
fn workers_axis(fit: &Fit) -> Axis {
    let range = fit.last().workers / fit.rows[0].workers;
    let is_wide = range > 32 && range as usize > 4 * fit.rows.len();
    let axis = Axis::new("Workers", if is_wide { Scale::Log2 } else { Scale::Linear });
    axis.unit("P").whole().from(if is_wide { fit.rows[0].workers.into() } else { 0.0 })
}
