//! Gustafson's scaled speedup, and the Karp-Flatt metric.

use models::laws;
use protocol::course::SpeedupSeries;

use super::{current_workers, speedup_axis, worker_counts, workers_axis};
use crate::number::{counted, percent, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

/// Speedups that were rounded to three digits move the Karp-Flatt metric by up to this share.
const LEVEL: f64 = 0.03;

pub fn gustafson(serial_fraction: f64, workers: u32) -> Chart {
    let counts = worker_counts([workers]);
    let scaled = |count| laws::gustafson_speedup(serial_fraction, count);
    let fixed = |count| laws::amdahl_speedup(serial_fraction, 0.0, count);
    let series = vec![
        Series::model("Linear speedup", &counts, |count| count).weight(Weight::Faint),
        Series::model("Fixed problem (Amdahl)", &counts, fixed),
        Series::model("Scaled problem (Gustafson)", &counts, scaled)
            .weight(Weight::Strong)
            .shape(Shape::Area),
    ];
    let now = f64::from(workers);
    let ring = |y| {
        let label = format!("{}×", short(y));
        Marker::Ring { x: now, y, label, provenance: Provenance::Model }
    };
    // Closer than this, the two labels would overlap. The reading gives both values anyway.
    let are_apart = scaled(now) - fixed(now) > counts.len() as f64 / 8.0;
    let mut markers = vec![current_workers(workers), ring(scaled(now))];
    markers.extend(are_apart.then(|| ring(fixed(now))));
    Chart {
        title: "Gustafson’s law".into(),
        reading: format!(
            "With {} serial on {}, a problem that grows with the machine speeds up {}×, and a fixed one {}×.",
            percent(serial_fraction),
            counted(workers.into(), "worker"),
            short(scaled(now)),
            short(fixed(now)),
        ),
        x: workers_axis(Scale::Linear, &counts),
        y: speedup_axis(Scale::Linear, &series, counts.len() as f64),
        markers,
        series,
    }
}

pub fn karp_flatt(programs: &[SpeedupSeries]) -> Chart {
    let weights = [Weight::Strong, Weight::Normal, Weight::Faint].into_iter().cycle();
    let line = |(program, weight): (&SpeedupSeries, Weight)| {
        let point = |&(workers, speedup): &(u32, f64)| {
            Some(Point::new(workers.into(), 100.0 * laws::karp_flatt(speedup, workers.into())?))
        };
        let points = program.points.iter().filter_map(point);
        Series::new(&program.label, Provenance::Model, points).weight(weight)
    };
    let series: Vec<Series> = programs.iter().zip(weights).map(line).collect();
    let ends =
        || series.iter().filter_map(|it| Some((it, *it.points.first()?, *it.points.last()?)));
    let sentence = |(series, first, last): (&Series, Point, Point)| {
        let is_level = series.points.iter().all(|it| (it.y - last.y).abs() <= LEVEL * last.y.abs());
        match (short(first.y), short(last.y)) {
            (first, last) if is_level && first == last => {
                format!("{}: it stays at {first}%.", series.name)
            }
            (_, last) if is_level => format!("{}: it stays near {last}%.", series.name),
            (first, last) => format!("{}: it goes from {first}% to {last}%.", series.name),
        }
    };
    let name = |(series, _, last): (&Series, Point, Point)| Marker::Note {
        x: last.x,
        y: last.y,
        label: series.name.clone(),
    };
    let fractions = series.iter().flat_map(|series| &series.points).map(|point| point.y);
    let (low, high) = fractions.fold((0.0f64, 1.0f64), |(low, high), y| (low.min(y), high.max(y)));
    Chart {
        title: "Karp-Flatt metric".into(),
        reading: ends().map(sentence).collect::<Vec<_>>().join(" "),
        x: Axis::new("Workers", Scale::Linear).unit("P").whole().from(0.0),
        y: Axis::new("Serial fraction", Scale::Linear).unit("%").from(low).up_to(high * 1.25),
        markers: ends().map(name).collect(),
        series,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gustafson_stands_beside_amdahl() {
        let reading = gustafson(0.1, 8).reading;
        assert!(reading.ends_with("speeds up 7.3×, and a fixed one 4.71×."), "{reading}");
    }

    #[test]
    fn karp_flatt_tells_serial_code_from_overhead() {
        let program = |label: &str, overhead: f64| {
            let speedup = |count: f64| laws::amdahl_speedup(0.1, overhead * (count - 1.0), count);
            let points = [1, 2, 8].map(|count| (count, speedup(count.into()))).to_vec();
            SpeedupSeries { label: label.into(), points }
        };
        let reading = karp_flatt(&[program("A", 0.0), program("B", 0.01)]).reading;
        assert_eq!(reading, "A: it stays at 10%. B: it goes from 12% to 18%.");
    }
}
