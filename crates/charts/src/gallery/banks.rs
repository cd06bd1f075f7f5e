//! What memory banks deliver, against the stride or against the padding.

use models::banks::{Memory, Pattern, Run, Walk};
use models::knobs::Settings;

use crate::number::short;
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

const LEAST_STRIDES: u32 = 32;
const MOST_PADDING: u32 = 8;

pub fn bank_rates(settings: &Settings) -> Chart {
    let (memory, walk) = (Memory::of(settings), Walk::of(settings));
    let (title, current, xs) = match walk.pattern {
        Pattern::Stride { stride, .. } => ("Stride", stride, 1..=stride.max(LEAST_STRIDES)),
        _ => ("Padding", walk.padding, 0..=MOST_PADDING),
    };
    let points = |walk: Walk, measure: fn(&Run) -> f64| {
        let point = |x| Point::new(f64::from(x), measure(&memory.run(&at(walk, x).words())));
        xs.clone().map(point).collect::<Vec<_>>()
    };
    let mut series = vec![Series::new(
        "Limit of the banks reached",
        Provenance::Model,
        points(walk, Run::rate_bound),
    )];
    if !matches!(walk.pattern, Pattern::Stride { .. }) {
        let swapped = points(Walk { interchange: !walk.interchange, ..walk }, Run::rate);
        series.push(
            Series::new("The other loop order", Provenance::Simulated, swapped)
                .shape(Shape::Area)
                .weight(Weight::Faint),
        );
    }
    let rates = points(walk, Run::rate);
    let best =
        rates.iter().rev().max_by(|a, b| a.y.total_cmp(&b.y)).copied().expect("there are points");
    series.push(Series::new("This loop", Provenance::Simulated, rates));

    let (name, now) = (title.to_lowercase(), memory.run(&walk.words()).rate());
    let reading = format!(
        "With a {name} of {current}, the words come at {} a cycle. The best here is {}, with a {name} of {}.",
        short(now),
        short(best.y),
        best.x
    );
    let x = Axis::new(title, Scale::Linear).unit("words").whole();
    Chart {
        title: format!("Rate against {name}"),
        reading,
        x: x.from((*xs.start()).into()).up_to((*xs.end()).into()),
        y: Axis::new("Rate", Scale::Linear).unit("words a cycle").from(0.0),
        series,
        markers: vec![Marker::Current { x: current.into(), label: current.to_string() }],
    }
}

fn at(walk: Walk, x: u32) -> Walk {
    match walk.pattern {
        Pattern::Stride { count, .. } => {
            Walk { pattern: Pattern::Stride { stride: x, count }, ..walk }
        }
        _ => Walk { padding: x, ..walk },
    }
}
