//! A chart fitted to a box, in CSS pixels. The renderer and the pointer share this one layout.

use crate::{Chart, Marker, Ruler, number};

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub width: f64,
    pub height: f64,
    pub font_size: f64,
    pub x: Ruler,
    pub y: Ruler,
}

pub type Pixel = (f64, f64);

impl Plot {
    /// `None` when the box has no room for a chart.
    pub fn new(chart: &Chart, width: f64, height: f64, font_size: f64) -> Option<Self> {
        let (top, bottom) = ((font_size * 1.7).round(), (height - font_size * 3.4).round());
        let y = Ruler::new(&chart.y, places(chart).map(|at| at.1), (bottom, top), font_size * 2.6);
        let widths = y.ticks.iter().map(|&tick| text_width(&number::tick(tick), font_size));
        let left = (font_size * 2.5 + widths.fold(font_size, f64::max)).round();
        let right = (width - font_size * 1.5).round();
        let x = Ruler::new(&chart.x, places(chart).map(|at| at.0), (left, right), font_size * 3.8);
        (right - left > 20.0 && bottom - top > 20.0).then_some(Self {
            width,
            height,
            font_size,
            x,
            y,
        })
    }

    pub fn pixel(&self, x: f64, y: f64) -> Pixel {
        (self.x.pixel(x), self.y.pixel(y))
    }

    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.x.contains(x) && self.y.contains(y)
    }

    /// The one of `stops` that is drawn nearest to a pixel column.
    pub fn nearest_stop(&self, stops: &[f64], column: f64) -> Option<f64> {
        let distance = |x: &f64| (self.x.pixel(*x) - column).abs();
        let visible = stops.iter().copied().filter(|&x| self.x.contains(x));
        visible.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The parts of a polyline inside the axes. Plotters would bend the rest along the edge.
    pub(crate) fn clip(&self, line: &[Pixel]) -> Vec<Vec<Pixel>> {
        let mut parts: Vec<Vec<Pixel>> = Vec::new();
        for (from, to) in line.windows(2).filter_map(|ends| self.clip_segment(ends[0], ends[1])) {
            match parts.last_mut() {
                Some(part) if part.last() == Some(&from) => part.push(to),
                _ => parts.push(vec![from, to]),
            }
        }
        parts
    }

    pub(crate) fn clamp(&self, (x, y): Pixel) -> Pixel {
        (x.clamp(self.x.start, self.x.end), y.clamp(self.y.end, self.y.start))
    }

    /// Liang and Barsky's method, with half a pixel's grace for a line along an edge.
    fn clip_segment(&self, from: Pixel, to: Pixel) -> Option<(Pixel, Pixel)> {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        let edges = [
            (-dx, from.0 - self.x.start),
            (dx, self.x.end - from.0),
            (-dy, from.1 - self.y.end),
            (dy, self.y.start - from.1),
        ];
        for (towards, room) in edges.map(|(towards, room)| (towards, room + 0.5)) {
            if towards < 0.0 {
                enter = enter.max(room / towards);
            } else if towards > 0.0 {
                leave = leave.min(room / towards);
            } else if room < 0.0 {
                return None;
            }
        }
        let at = |share: f64| (from.0 + dx * share, from.1 + dy * share);
        (enter <= leave).then(|| (at(enter), if leave == 1.0 { to } else { at(leave) }))
    }
}

/// An estimate, since plotters measures text by laying out the whole page.
pub(crate) fn text_width(text: &str, font_size: f64) -> f64 {
    text.chars().count() as f64 * font_size * 0.56
}

/// Everything that the axes should cover.
fn places(chart: &Chart) -> impl Iterator<Item = (f64, f64)> {
    let points = chart.series.iter().flat_map(|series| &series.points).flat_map(|point| {
        let (low, high) = point.spread.unwrap_or((point.y, point.y));
        [(point.x, low), (point.x, point.y), (point.x, high)]
    });
    points.chain(chart.markers.iter().filter_map(|marker| match *marker {
        Marker::Ring { x, y, .. } => Some((x, y)),
        Marker::Current { x, .. } => Some((x, f64::NAN)),
        Marker::Level { .. } | Marker::Note { .. } | Marker::Tag { .. } => None,
    }))
}
