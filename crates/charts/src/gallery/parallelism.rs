//! How many strands run at each moment.

use models::graph::{CostModel, Measure};
use models::player::Profile;
use protocol::{Drawing, Totals};

use crate::number::{counted, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, TimeUnit};

/// The x axis is in the [`TimeUnit`] of the drawing's trace.
pub fn parallelism(drawing: &Drawing, totals: &Totals) -> Chart {
    let (summary, workers) = (&drawing.summary, f64::from(drawing.workers));
    let unit = TimeUnit::of(summary, 0);
    let end = unit.count(summary.makespan as f64);
    let busy = steps("Busy workers", summary.provenance, &summary.busy, unit);
    let mean = mean_level(&summary.busy);
    let mut reading = format!(
        "On average {} of {} {} busy",
        short(mean),
        counted(drawing.workers.into(), "worker"),
        if short(mean) == "1" { "is" } else { "are" },
    );

    // The model's times are in cost units, which cannot share an axis with a real clock's.
    let (unit_name, unlimited) = match (summary.provenance, totals.cost) {
        (Provenance::Measured, _) => (unit.name, None),
        (_, CostModel::Unit) => ("steps", Some(&drawing.profile)),
        _ if summary.unit.measure != Measure::Counted => (unit.name, Some(&drawing.profile)),
        (_, CostModel::Operations) => ("operations", Some(&drawing.profile)),
    };
    let levels = unlimited.iter().flat_map(|profile| &profile.levels);
    let (peak_time, peak) = levels.copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    if unlimited.is_some() {
        reading += &format!(
            "; with a worker for every ready strand it would be {}, the parallelism",
            short(totals.parallelism())
        );
    }
    let unlimited = unlimited.map(|it| steps("Unlimited workers", Provenance::Model, it, unit));

    // A tall peak would flatten the busy workers, who are the point of the chart.
    let top = peak.clamp(workers, workers * 4.0).min(peak.max(1.0) * 2.0).max(mean.ceil());
    let most_busy = summary.busy.levels.iter().map(|level| level.1).fold(top, f64::max);
    let peak_note = Marker::Note {
        x: unit.count(peak_time),
        y: peak.min(most_busy),
        label: format!("peak {}", short(peak.round())),
    };
    let is_whole = unit.is_whole();
    Chart {
        title: "Parallelism over time".into(),
        reading: reading + ".",
        x: Axis { whole: is_whole, ..Axis::new("Time", Scale::Linear).unit(unit_name).up_to(end) },
        y: Axis::new("Running strands", Scale::Linear).whole().up_to(most_busy * 1.08),
        series: unlimited.into_iter().chain([busy]).collect(),
        markers: [Marker::Level { y: workers, label: format!("P = {workers}") }]
            .into_iter()
            .chain((peak > 0.0).then_some(peak_note))
            .collect(),
    }
}

fn steps(name: &str, provenance: Provenance, profile: &Profile, unit: TimeUnit) -> Series {
    let levels = profile.levels.iter().copied().chain([(profile.end, 0.0)]);
    let points = levels.map(|(time, level)| Point::new(unit.count(time), level));
    Series::new(name, provenance, points).shape(Shape::Steps)
}

fn mean_level(profile: &Profile) -> f64 {
    let ends = profile.levels.iter().skip(1).map(|level| level.0).chain([profile.end]);
    let areas = profile.levels.iter().zip(ends).map(|((start, level), end)| (end - start) * level);
    areas.sum::<f64>() / profile.end.max(f64::MIN_POSITIVE)
}
