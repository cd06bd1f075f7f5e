//! Markers, with their labels placed clear of each other and of the lines.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::Drawn;
use super::pen::{Lettering, Pen};
use crate::plot::{Pixel, text_width};
use crate::{Chart, Marker, Plot, Shape};

pub(super) fn draw_rules<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, plot: &Plot) -> Drawn<B> {
    let colour = pen.theme.muted.faded(0.7);
    for marker in &chart.markers {
        match marker {
            Marker::Current { x, label } if plot.x.contains(*x) => {
                let column = plot.x.pixel(*x).floor() + 0.5;
                pen.line(&[(column, plot.y.end - 3.0), (column, plot.y.start)], colour, 1.0)?;
                let half = text_width(label, plot.font_size) / 2.0 + 2.0;
                let at = (column.min(plot.width - half).max(half), plot.y.end - plot.font_size);
                pen.text(label, at, pen.theme.text, Lettering::Bold(HPos::Center))?;
            }
            Marker::Level { y, .. } if plot.y.contains(*y) => {
                let row = plot.y.pixel(*y).floor() + 0.5;
                pen.line(&[(plot.x.start, row), (plot.x.end, row)], colour, 1.0)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Earlier markers have first choice of place. A note with no clear place is left out.
pub(super) fn draw_labelled<B: DrawingBackend>(
    pen: &Pen<B>,
    chart: &Chart,
    plot: &Plot,
) -> Drawn<B> {
    let mut ink = ink_of_series(chart, plot);
    for marker in &chart.markers {
        let (x, y, label, provenance) = match marker {
            Marker::Ring { x, y, label, provenance } => (*x, *y, label, Some(*provenance)),
            Marker::Note { x, y, label } => (*x, *y, label, None),
            Marker::Level { y, label } => (plot.x.max, *y, label, None),
            Marker::Tag { x, y, label } if plot.contains(*x, *y) => {
                draw_tag(pen, plot, plot.pixel(*x, *y), label)?;
                continue;
            }
            Marker::Current { .. } | Marker::Tag { .. } => continue,
        };
        if !plot.contains(x, y) {
            continue;
        }
        let anchor = plot.pixel(x, y);
        // A low level is a floor for the series, so there is more room beneath it.
        let is_low = anchor.1 > (plot.y.start + plot.y.end) / 2.0;
        let is_floor = is_low && matches!(marker, Marker::Level { .. });
        let first_side = if is_floor { (-1.0, 1.0) } else { (-1.0, -1.0) };
        let (place, clashes) = clearest_place(plot, anchor, first_side, label, &ink);
        if let Some(provenance) = provenance {
            pen.mark(anchor, provenance)?;
            pen.text(label, place.centre, pen.theme.text, Lettering::Bold(HPos::Center))?;
        } else if clashes == 0 {
            pen.text(label, place.centre, pen.theme.muted, Lettering::Plain(HPos::Center))?;
        } else {
            continue;
        }
        let (column, row) = place.centre;
        ink.extend(trace((column - place.half_width, row), (column + place.half_width, row)));
    }
    Ok(())
}

fn draw_tag<B: DrawingBackend>(pen: &Pen<B>, plot: &Plot, at: Pixel, label: &str) -> Drawn<B> {
    let (across, down) = (text_width(label, plot.font_size) / 2.0 + 2.0, plot.font_size * 0.55);
    let (x, y) = (at.0.max(plot.x.start + across + 1.0), at.1);
    let corners = [(-across, -down), (across, -down), (across, down), (-across, down)];
    pen.fill(&corners.map(|(dx, dy)| (x + dx, y + dy)), pen.theme.surface)?;
    pen.text(label, (x, y), pen.theme.text, Lettering::Plain(HPos::Center))
}

struct Place {
    centre: Pixel,
    half_width: f64,
}

/// Tries each side of the anchor, and returns the best with the amount of ink that it covers.
fn clearest_place(
    plot: &Plot,
    anchor: Pixel,
    first_side: (f64, f64),
    label: &str,
    ink: &[Pixel],
) -> (Place, usize) {
    let half_width = text_width(label, plot.font_size) / 2.0;
    let (across, down) = (half_width + 6.0, plot.font_size * 1.05);
    let place = |(side, level): (f64, f64)| {
        let column = (anchor.0 + side * across).min(plot.x.end - half_width);
        let centre = (column.max(plot.x.start + half_width + 2.0), anchor.1 + level * down);
        let covers = |pixel: &&Pixel| {
            (pixel.0 - centre.0).abs() < half_width + 2.0
                && (pixel.1 - centre.1).abs() < plot.font_size * 0.7
        };
        let is_inside = (plot.y.end - down..plot.y.start - down / 2.0).contains(&centre.1);
        let clashes = if is_inside { ink.iter().filter(covers).count() } else { usize::MAX };
        (Place { centre, half_width }, clashes)
    };
    let others =
        [(1.0, 1.0), (0.0, -1.0), (1.0, -1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, -1.6), (1.0, 2.0)];
    let better =
        |best: (Place, usize), next: (Place, usize)| if next.1 < best.1 { next } else { best };
    others.into_iter().map(place).fold(place(first_side), better)
}

/// Pixels along everything drawn so far.
fn ink_of_series(chart: &Chart, plot: &Plot) -> Vec<Pixel> {
    let mut ink = Vec::new();
    for marker in &chart.markers {
        if let Marker::Current { x, .. } = marker
            && plot.x.contains(*x)
        {
            ink.extend(trace((plot.x.pixel(*x), plot.y.start), (plot.x.pixel(*x), plot.y.end)));
        }
    }
    for series in &chart.series {
        let points =
            series.points.iter().filter(|point| point.x.is_finite() && point.y.is_finite());
        let line: Vec<Pixel> = points.map(|point| plot.pixel(point.x, point.y)).collect();
        if series.shape == Shape::Dots {
            ink.extend(line.iter().flat_map(|&(x, y)| trace((x - 5.0, y), (x + 5.0, y))));
            continue;
        }
        for part in plot.clip(&line) {
            ink.extend(part.windows(2).flat_map(|ends| trace(ends[0], ends[1])));
        }
    }
    ink
}

/// A pixel every few along a segment.
fn trace(from: Pixel, to: Pixel) -> impl Iterator<Item = Pixel> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = (dx.hypot(dy) / 4.0).ceil().max(1.0);
    (0..=steps as u32).map(move |step| {
        let share = f64::from(step) / steps;
        (from.0 + dx * share, from.1 + dy * share)
    })
}
