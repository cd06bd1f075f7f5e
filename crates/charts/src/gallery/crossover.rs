//! A task's time on each unit, against its size.

use models::mapping::choice::Choice;
use models::mapping::{Placement, Scenario, cost};

use crate::number::grouped;
use crate::{Axis, Chart, Marker, Scale, Series, Weight};

/// As powers of two.
const SIZES: std::ops::RangeInclusive<u32> = 6..=24;
const POINTS_PER_OCTAVE: u32 = 4;
const WEIGHTS: [Weight; 4] = [Weight::Faint, Weight::Normal, Weight::Strong, Weight::Sparse];

pub fn crossover(scenario: &Scenario) -> Chart {
    let Scenario { platform, shape, .. } = scenario;
    let task = |items: f64| scenario.tasks[shape.operator].with_items(items as u32);
    let points = SIZES.start() * POINTS_PER_OCTAVE..=SIZES.end() * POINTS_PER_OCTAVE;
    let sizes: Vec<f64> = points
        .map(|point| (f64::from(point) / f64::from(POINTS_PER_OCTAVE)).exp2().round())
        .collect();
    let curve = |(index, weight): (usize, Weight)| {
        let microseconds = |items| {
            cost::estimate(platform, &task(items), &Placement::whole(index)).latency() * 1e6
        };
        Series::model(&platform.units[index].name, &sizes, microseconds).weight(weight)
    };
    let series: Vec<_> =
        (0..platform.units.len()).zip(WEIGHTS.into_iter().cycle()).map(curve).collect();

    let winner =
        |items| Choice::new(platform, &task(items), scenario.weights).winner().placement.units;
    let mut winners: Vec<_> = sizes.iter().map(|&items| (items, winner(items))).collect();
    winners.dedup_by_key(|(_, units)| *units);
    let later = winners[1..].iter().map(|&(items, units)| {
        // The sizes are only samples, so two digits are all that is known.
        let step = 10f64.powf(items.log10().floor() - 1.0);
        let rounded = ((items / step).round() * step) as u64;
        format!(", then {} from about {} items", platform.name(units), grouped(rounded))
    });
    let range = if winners.len() > 1 { "for the smallest sizes" } else { "at every size" };
    let name = |series: &Series| {
        // The curves lie furthest apart at the smallest sizes.
        let point = series.points[POINTS_PER_OCTAVE as usize];
        Marker::Tag { x: point.x, y: point.y, label: series.name.clone() }
    };
    let current = Marker::Current { x: shape.items.into(), label: grouped(shape.items.into()) };
    Chart {
        title: "Time against size".into(),
        reading: format!(
            "By these weights the choice for {} is {} {range}{}.",
            scenario.task_names[shape.operator],
            platform.name(winners[0].1),
            later.collect::<String>()
        ),
        x: Axis::new("Size", Scale::Log10)
            .unit("items")
            .from(sizes[0])
            .up_to(sizes[sizes.len() - 1]),
        y: Axis::new("Latency", Scale::Log10).unit("µs"),
        markers: series.iter().map(name).chain([current]).collect(),
        series,
    }
}
