//! What a chart shows, with nothing about pixels or colours.

use crate::{Provenance, number};

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    /// One sentence on what the chart shows with its present data.
    pub reading: String,
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order, so the last is on top.
    pub series: Vec<Series>,
    pub markers: Vec<Marker>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub title: String,
    pub unit: String,
    pub scale: Scale,
    /// Whether only whole numbers make sense, as for workers.
    pub whole: bool,
    /// Fixed ends. An end that is not fixed follows the data.
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// Logarithmic, with ticks at powers of two.
    Log2,
    /// Logarithmic, with ticks at powers of ten.
    Log10,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    /// A model is dashed, a simulation is a solid line with rings, and a measurement is diamonds.
    pub provenance: Provenance,
    pub shape: Shape,
    pub weight: Weight,
    /// In order of x.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A curve. The points' spreads make a band.
    Line,
    /// A curve with the area below it filled.
    Area,
    /// Each value holds until the next point, and the area below is filled.
    Steps,
    /// Separate marks. The points' spreads make error bars.
    Dots,
}

/// Tells apart the lines that share a provenance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Strong,
    Normal,
    Faint,
    /// Long dashes, far apart.
    Sparse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The lowest and highest y over repeats.
    pub spread: Option<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Marker {
    /// The value that a slider has now.
    Current { x: f64, label: String },
    /// A line across the chart.
    Level { y: f64, label: String },
    /// A ring round a place of interest.
    Ring { x: f64, y: f64, label: String, provenance: Provenance },
    /// Words beside a line.
    Note { x: f64, y: f64, label: String },
    /// A short name set into a line, for lines too close for a note to tell apart.
    Tag { x: f64, y: f64, label: String },
}

impl Axis {
    pub fn new(title: &str, scale: Scale) -> Self {
        Self { title: title.into(), unit: String::new(), scale, whole: false, min: None, max: None }
    }

    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.into(), ..self }
    }

    pub fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    pub fn from(self, min: f64) -> Self {
        Self { min: Some(min), ..self }
    }

    pub fn up_to(self, max: f64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// A tick's label. An axis whose unit is `B` writes KiB or MiB on each, and none in its caption.
    pub fn label(&self, tick: f64) -> String {
        if self.unit == "B" { number::bytes(tick as u64) } else { number::tick(tick) }
    }

    /// A value, as a table or a tooltip gives it.
    pub fn describe(&self, value: f64) -> String {
        if self.unit == "B" { number::bytes(value as u64) } else { number::short(value) }
    }

    pub fn caption(&self) -> String {
        match self.unit.as_str() {
            "" | "B" => self.title.clone(),
            unit => format!("{} ({unit})", self.title),
        }
    }
}

impl Scale {
    pub fn can_show(self, value: f64) -> bool {
        value.is_finite() && (self == Self::Linear || value > 0.0)
    }
}

impl Series {
    /// Takes the shape that is usual for the provenance.
    pub fn new(
        name: &str,
        provenance: Provenance,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let shape = if provenance == Provenance::Measured { Shape::Dots } else { Shape::Line };
        let points = points.into_iter().collect();
        Self { name: name.into(), provenance, shape, weight: Weight::Normal, points }
    }

    /// A model's curve, sampled at `xs`.
    pub fn model(name: &str, xs: &[f64], law: impl Fn(f64) -> f64) -> Self {
        Self::new(name, Provenance::Model, xs.iter().map(|&x| Point::new(x, law(x))))
    }

    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    /// The lengths of a dash and of the gap after it, in pixels, unless the line is solid.
    pub fn dashes(&self) -> Option<(f64, f64)> {
        (self.provenance == Provenance::Model).then_some(match self.weight {
            Weight::Strong => (10.0, 3.0),
            Weight::Normal => (6.0, 4.0),
            Weight::Faint => (2.0, 3.0),
            Weight::Sparse => (13.0, 8.0),
        })
    }

    pub fn line_width(&self) -> f64 {
        match (self.provenance, self.weight) {
            (_, Weight::Strong) | (Provenance::Simulated, Weight::Normal) => 2.0,
            _ => 1.5,
        }
    }

    /// The series' own point for `x`. Nothing is interpolated, so a value shown was computed.
    pub fn at(&self, x: f64) -> Option<Point> {
        let point = self.points.iter().rev().find(|point| point.x <= x)?;
        (point.x == x || self.shape == Shape::Steps).then_some(*point)
    }
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, spread: None }
    }

    pub fn spread(self, low: f64, high: f64) -> Self {
        Self { spread: (low != high).then_some((low.min(high), low.max(high))), ..self }
    }

    /// The value, followed by its spread where that is large enough to print.
    pub fn describe(&self) -> String {
        let value = number::short(self.y);
        match self.spread.map(|(low, high)| (number::short(low), number::short(high))) {
            Some((low, high)) if low != high => format!("{value} ({low} to {high})"),
            _ => value,
        }
    }
}

impl Chart {
    /// Every x at which some series has a point, in order: the table's rows and the keyboard's stops.
    pub fn stops(&self) -> Vec<f64> {
        let points = self.series.iter().flat_map(|series| &series.points);
        let mut xs: Vec<f64> = points.map(|point| point.x).collect();
        xs.retain(|&x| self.x.scale.can_show(x));
        xs.sort_by(f64::total_cmp);
        xs.dedup();
        xs
    }

    /// The series that have something to draw.
    pub fn shown_series(&self) -> impl DoubleEndedIterator<Item = &Series> {
        self.series.iter().filter(|series| !series.points.is_empty())
    }
}
