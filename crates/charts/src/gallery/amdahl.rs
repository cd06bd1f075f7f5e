//! Amdahl's law.

use models::laws;

use super::{MeasuredTime, measured_speedups, speedup_axis, worker_counts, workers_axis};
use crate::number::{counted, percent, short};
use crate::{Chart, Marker, Provenance, Scale, Series, Shape, Weight};

/// Both are shares of the serial program's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amdahl {
    pub serial_fraction: f64,
    pub overhead: f64,
}

pub fn amdahl(law: Amdahl, workers: u32, measured: &[MeasuredTime], scale: Scale) -> Chart {
    let Amdahl { serial_fraction, overhead } = law;
    let counts = worker_counts(measured.iter().map(|time| time.workers).chain([workers]));
    let most = counts.len() as f64;
    let speedup_on = |count| laws::amdahl_speedup(serial_fraction, overhead, count);
    let (now, limit) = (speedup_on(workers.into()), laws::amdahl_limit(serial_fraction, overhead));
    let limit_counts = if limit.is_finite() { &counts[..] } else { &[] };
    let series = vec![
        Series::model("Linear speedup", &counts, |count| count).weight(Weight::Faint),
        Series::model("Limit, 1/(s + h)", limit_counts, |_| limit),
        Series::model("Amdahl’s law", &counts, speedup_on)
            .weight(Weight::Strong)
            .shape(Shape::Area),
        measured_speedups(measured),
    ];
    let mut y = speedup_axis(scale, &series, (limit * 1.15).clamp(2.0, most));
    y.min = y.min.map(|min| min.min(speedup_on(1.0) * 0.8));

    let label = format!("{}×", short(now));
    let markers = vec![
        super::current_workers(workers),
        Marker::Ring { x: workers.into(), y: now, label, provenance: Provenance::Model },
        Marker::Note { x: most, y: limit, label: format!("limit {}", short(limit)) },
    ];
    let outlook = match limit.is_finite() {
        true => format!("no number of workers can pass {}×", short(limit)),
        false => "there is no limit".into(),
    };
    let reading = format!(
        "With {} serial, the speedup on {} is {}× ({} efficiency), and {outlook}.",
        percent(serial_fraction),
        counted(workers.into(), "worker"),
        short(now),
        percent(laws::efficiency(now, workers.into())),
    );
    Chart {
        title: "Amdahl’s law".into(),
        reading,
        x: workers_axis(scale, &counts),
        y,
        series,
        markers,
    }
}
