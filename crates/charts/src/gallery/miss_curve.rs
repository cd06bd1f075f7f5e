//! Misses against cache size.

use models::cache::{CurvePoint, Level};

use crate::number::{bytes, counted, grouped};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape};

pub fn miss_curve(points: &[CurvePoint], level: Level) -> Chart {
    let series = |name: &str, misses: fn(&CurvePoint) -> u64| {
        let points = points.iter().map(|it| Point::new(it.bytes as f64, misses(it) as f64));
        Series::new(name, Provenance::Simulated, points)
    };
    let ways = counted(level.ways.into(), "way");
    Chart {
        title: "Misses against cache size".into(),
        reading: reading(points, level),
        x: Axis::new("Cache size", Scale::Log2).unit("B"),
        y: Axis::new("Misses", Scale::Linear).whole().from(0.0),
        series: vec![
            series("Fully associative, LRU", |it| it.associative_misses).shape(Shape::Dots),
            series(&format!("{ways}, like L1"), |it| it.misses),
        ],
        markers: vec![Marker::Current { x: level.bytes() as f64, label: "L1".into() }],
    }
}

fn reading(points: &[CurvePoint], level: Level) -> String {
    let saved = |pair: &&[CurvePoint]| pair[0].misses.saturating_sub(pair[1].misses);
    let steepest = points.windows(2).max_by_key(saved).filter(|pair| saved(pair) > 0);
    let Some([before, after]) = steepest else {
        return "On one worker, no size here misses less than the smallest: a larger cache would not help.".into();
    };
    let side = if after.bytes > level.bytes() { "does not fit" } else { "fits" };
    let mapping = match points.iter().all(|it| it.misses == it.associative_misses) {
        true => "Full associativity changes nothing, so its dots lie under the line.",
        false => "Where full associativity gives another count, the cause is the mapping to sets.",
    };
    format!(
        "On one worker, misses fall most at {}, from {} to {}. A working set of about that size \
         {side} in L1. {mapping}",
        bytes(after.bytes),
        grouped(before.misses),
        grouped(after.misses),
    )
}
