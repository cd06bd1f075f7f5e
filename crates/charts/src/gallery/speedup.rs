//! Speedup against the number of workers.

use models::laws;
use models::simulate::Policy;
use protocol::SpeedupSweep;

use super::prediction::baseline;
use super::{
    MeasuredTime, comparison, current_workers, measured_speedups, point_of, speedup_axis,
    worker_counts, workers_axis,
};
use crate::number::{counted, grouped, short};
use crate::{Chart, Marker, Provenance, Scale, Series, Weight};

/// `measured` must be for the size that was swept. A logarithmic scale gives the two or four
/// points of a laptop as much room as the rest.
pub fn speedup(
    sweep: &SpeedupSweep,
    workers: u32,
    measured: &[MeasuredTime],
    scale: Scale,
) -> Chart {
    let (work, span) = (sweep.totals.work as f64, sweep.totals.span as f64);
    let parallelism = sweep.totals.parallelism();
    let swept = sweep.points.iter().map(|point| point.workers);
    let counts = worker_counts(swept.chain(measured.iter().map(|it| it.workers)).chain([workers]));
    let most = counts.len() as f64;

    let scale_by = 1.0 / baseline(sweep);
    let points = sweep
        .points
        .iter()
        .map(|point| point_of(point.workers.into(), point.speedup.times(scale_by)));
    let name = match sweep.is_prediction {
        true => format!("Prediction, {}", sweep.policy.short_name()),
        // A plain task graph has no continuations to speak of.
        false if sweep.totals.spawns == 0 && sweep.policy == Policy::StealContinuations => {
            with_seeds("Work stealing", sweep.seeds)
        }
        false => schedules_name(sweep.policy, sweep.seeds),
    };
    let simulated = Series::new(&name, Provenance::Simulated, points);
    let measured = measured_speedups(measured);
    let reading = match measured.points.last() {
        Some(most) => comparison(sweep, most.x as u32, most.y),
        None => reading(parallelism, workers, &simulated),
    };
    // The legend gives the value, because a high bound lies above the chart.
    let span_name = format!("Span bound, W/D = {}", short(parallelism));
    let mut series = vec![
        Series::model("Greedy bound, no overheads", &counts, |p| {
            laws::greedy_speedup_bound(work, span, p)
        })
        .weight(Weight::Faint),
        Series::model(&span_name, &counts, |_| parallelism).weight(Weight::Strong),
        Series::model("Work bound, P", &counts, |p| p),
        simulated,
        measured,
    ];
    let burdened = |p| laws::burdened_speedup(work, sweep.totals.burdened_span as f64, p);
    // A plain task graph has no spawns to burden.
    if sweep.totals.spawns > 0 {
        let curve = Series::model("Burdened estimate", &counts, burdened);
        series.insert(0, curve.weight(Weight::Sparse));
    }

    let top = (parallelism * 1.3).clamp(2.0, most);
    let y = speedup_axis(scale, &series, top);
    let on_diagonal = match scale {
        Scale::Linear => top * 0.6,
        // Under a low span bound the curves leave no room, so the label goes above it.
        _ if parallelism < 3.0 => (parallelism * y.max.unwrap_or(top)).sqrt(),
        _ => top.min(parallelism).powf(0.7),
    };
    let span_label = format!("span bound {}", short(parallelism));
    let markers = vec![
        current_workers(workers),
        Marker::Note { x: most, y: parallelism, label: span_label },
        Marker::Note { x: on_diagonal, y: on_diagonal, label: "work bound".into() },
    ];
    Chart { title: title(sweep), reading, x: workers_axis(scale, &counts), y, series, markers }
}

pub(super) fn schedules_name(policy: Policy, seeds: u32) -> String {
    with_seeds(policy.title(), seeds)
}

fn with_seeds(title: &str, seeds: u32) -> String {
    if seeds > 1 { format!("{title}, {seeds} seeds") } else { title.into() }
}

fn title(sweep: &SpeedupSweep) -> String {
    let value = |value: i64| u64::try_from(value).map_or(value.to_string(), grouped);
    let size =
        sweep.sliders.iter().map(|it| format!(", {}\u{a0}=\u{a0}{}", it.name, value(it.value)));
    format!("Speedup{}", size.collect::<String>())
}

fn reading(parallelism: f64, workers: u32, simulated: &Series) -> String {
    let count = f64::from(workers);
    let limit = if parallelism < count {
        format!("the span holds the speedup to {}×", short(parallelism))
    } else {
        format!("no schedule can beat {workers}×")
    };
    let mut sentence = format!("On {} {limit}", counted(workers.into(), "worker"));
    if let Some(point) = simulated.points.iter().rfind(|point| point.x <= count) {
        let place = if point.x == count { String::new() } else { format!(" on {}", point.x) };
        sentence += &format!("; the median simulation reaches {}×{place}", short(point.y));
    }
    sentence + "."
}
