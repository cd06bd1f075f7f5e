//! The Roofline model, with a program under it.

use models::laws::Roofline;
use protocol::Totals;

use super::MeasuredTime;
use crate::number::{counted, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

/// Which of a program's operations count as its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    FloatingPoint,
    /// All the rest, with addressing and control.
    Integer,
}

/// `measured` must be for the size that `totals` counts.
pub fn roofline(
    roofs: Roofline,
    totals: &Totals,
    kind: Counted,
    measured: &[MeasuredTime],
) -> Chart {
    let (operations, one, rate) = match kind {
        Counted::FloatingPoint => (totals.flops as f64, "FLOP", "GFLOP/s"),
        Counted::Integer => (totals.operations.saturating_sub(totals.flops) as f64, "op", "Gop/s"),
    };
    let intensity = Some(operations / totals.bytes as f64).filter(|&it| Scale::Log10.can_show(it));
    let ridge = roofs.ridge();
    let speed = |time: &MeasuredTime| operations / time.milliseconds.median / 1e6;
    let fastest = measured.iter().max_by(|a, b| speed(a).total_cmp(&speed(b)));
    let real =
        intensity.zip(fastest).map(|(intensity, time)| (Point::new(intensity, speed(time)), time));

    // The axes hold still while the roofs move, unless something would leave them.
    let decades = |value: f64| value.log10();
    let (least, most) = (intensity.unwrap_or(1.0).min(ridge), intensity.unwrap_or(1.0).max(ridge));
    let (left, right) =
        (decades(least / 2.0).floor().min(-2.0), decades(most * 2.0).ceil().max(2.0));
    let quarters = (left * 4.0) as i32..=(right * 4.0) as i32;
    let mut xs: Vec<f64> = quarters.map(|quarter| 10f64.powf(f64::from(quarter) / 4.0)).collect();
    let (left, right) = (xs[0], xs[xs.len() - 1]);
    xs.extend(intensity.into_iter().chain([ridge]));
    xs.sort_by(f64::total_cmp);

    let real_name =
        real.map(|(_, time)| format!("Run on {}", counted(time.workers.into(), "worker")));
    let series = vec![
        Series::model("Roof", &xs, |x| roofs.attainable(x))
            .weight(Weight::Strong)
            .shape(Shape::Area),
        Series::new(&real_name.unwrap_or_default(), Provenance::Measured, real.map(|it| it.0)),
    ];
    let top = 10f64.powf(decades(roofs.peak_gflops * 1.5).ceil().max(2.0));
    Chart {
        title: "Roofline".into(),
        reading: reading(roofs, totals, intensity, real.map(|it| it.0.y), (one, rate)),
        x: Axis::new("Intensity", Scale::Log10)
            .unit(&format!("{one}/byte"))
            .from(left)
            .up_to(right),
        y: Axis::new("Performance", Scale::Log10).unit(rate).up_to(top),
        series,
        markers: markers(roofs, intensity, (left, right), rate),
    }
}

fn markers(
    roofs: Roofline,
    intensity: Option<f64>,
    (left, right): (f64, f64),
    rate: &str,
) -> Vec<Marker> {
    let note = |x: f64, label: String| Marker::Note { x, y: roofs.attainable(x), label };
    let mut markers = Vec::new();
    if let Some(x) = intensity {
        let (y, provenance) = (roofs.attainable(x), Provenance::Model);
        markers.push(Marker::Current { x, label: "this program".into() });
        markers.push(Marker::Ring { x, y, label: format!("{} {rate}", short(y)), provenance });
    }
    markers.extend([
        note(roofs.ridge(), format!("ridge {}", short(roofs.ridge()))),
        note(right, format!("peak {} {rate}", short(roofs.peak_gflops))),
        note(left * 3.0, format!("{} GB/s", short(roofs.gigabytes_per_second))),
    ]);
    markers
}

fn reading(
    roofs: Roofline,
    totals: &Totals,
    intensity: Option<f64>,
    measured: Option<f64>,
    (one, rate): (&str, &str),
) -> String {
    let Some(intensity) = intensity else {
        return match totals.bytes {
            0 => "This program loads and stores nothing, so only the flat roof limits it.".into(),
            _ => "This program does no operations of this kind, so it has no place here.".into(),
        };
    };
    let limiter = if roofs.is_memory_bound(intensity) { "bandwidth" } else { "the peak" };
    let roof = roofs.attainable(intensity);
    let real = measured.map_or(String::new(), |speed| match speed > roof {
        true => format!(
            "; a real run reached {}, so its caches or cores beat these roofs",
            short(speed)
        ),
        false => format!("; a real run reached {}", short(speed)),
    });
    format!(
        "At {} {one} per byte loaded or stored, {limiter} limits this program to {} {rate}{real}.",
        short(intensity),
        short(roof),
    )
}
