//! Draws any chart on any plotters back end.

mod markers;
mod pen;
mod sheet;
mod theme;

use plotters::drawing::DrawingAreaErrorKind;
use plotters::prelude::{DrawingBackend, IntoDrawingArea};
use plotters::style::text_anchor::HPos;

use self::pen::{Lettering, Pen};
pub use self::sheet::Sheet;
pub use self::theme::{Colour, Theme};
use crate::plot::Pixel;
use crate::{Chart, Plot, Point, Provenance, Series, Shape, number};

pub type Drawn<Backend> = Result<(), DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

/// Fills the back end with the chart. Its size over the plot's gives the pixel ratio.
pub fn render<Backend: DrawingBackend>(
    backend: Backend,
    chart: &Chart,
    plot: &Plot,
    theme: &Theme,
) -> Drawn<Backend> {
    let ratio = f64::from(backend.get_size().0) / plot.width;
    let area = backend.into_drawing_area();
    let pen = Pen { area: &area, theme, ratio, font_size: plot.font_size };
    draw_chart(&pen, chart, plot)?;
    area.present()
}

fn draw_chart<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, plot: &Plot) -> Drawn<B> {
    draw_axes(pen, chart, plot)?;
    markers::draw_rules(pen, chart, plot)?;
    let (dots, lines): (Vec<_>, Vec<_>) =
        chart.series.iter().partition(|it| it.shape == Shape::Dots);
    for series in lines {
        if series.shape == Shape::Line {
            draw_line(pen, series, plot)?
        } else {
            draw_area(pen, series, plot)?
        }
    }
    markers::draw_labelled(pen, chart, plot)?;
    // Measurements are few and hard won, so nothing may cover them.
    dots.into_iter().try_for_each(|series| draw_dots(pen, series, plot))
}

fn draw_axes<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, plot: &Plot) -> Drawn<B> {
    let Plot { x, y, font_size, .. } = plot;
    let Theme { grid, muted, .. } = *pen.theme;
    // A hairline is crisp when it runs through the middle of a pixel.
    let crisp = |pixel: f64| pixel.floor() + 0.5;
    for &tick in &y.ticks {
        let row = crisp(y.pixel(tick));
        pen.line(&[(x.start, row), (x.end, row)], grid, 1.0)?;
        let at = (x.start - font_size * 0.7, row);
        pen.text(&number::tick(tick), at, muted, Lettering::Plain(HPos::Right))?;
    }
    for &tick in &x.ticks {
        let column = crisp(x.pixel(tick));
        pen.line(&[(column, y.end), (column, y.start + 4.0)], grid.faded(0.6), 1.0)?;
        let at = (column, y.start + font_size * 1.15);
        pen.text(&chart.x.label(tick), at, muted, Lettering::Plain(HPos::Center))?;
    }
    pen.line(&[(x.start, crisp(y.start)), (x.end, crisp(y.start))], muted.faded(0.6), 1.0)?;
    let below = ((x.start + x.end) / 2.0, plot.height - font_size * 0.7);
    pen.text(&chart.x.caption(), below, muted, Lettering::Plain(HPos::Center))?;
    let beside = (font_size * 0.7, (y.start + y.end) / 2.0);
    pen.text(&chart.y.caption(), beside, muted, Lettering::Upright)
}

fn draw_line<B: DrawingBackend>(pen: &Pen<B>, series: &Series, plot: &Plot) -> Drawn<B> {
    let points = drawable(series, plot);
    if points.iter().any(|point| point.spread.is_some()) {
        let spread = |point: &Point| point.spread.unwrap_or((point.y, point.y));
        let lows = points.iter().map(|point| plot.pixel(point.x, spread(point).0));
        let highs = points.iter().rev().map(|point| plot.pixel(point.x, spread(point).1));
        let band: Vec<Pixel> = lows.chain(highs).map(|pixel| plot.clamp(pixel)).collect();
        pen.fill(&band, pen.theme.colour_of(series.provenance).faded(0.18))?;
    }
    if points.len() == 1 {
        return draw_dots(pen, series, plot);
    }
    let line: Vec<Pixel> = points.iter().map(|point| plot.pixel(point.x, point.y)).collect();
    stroke(pen, series, plot, &line, series.line_width())?;
    if series.provenance != Provenance::Simulated {
        return Ok(());
    }
    // Rings show where the simulator ran, as long as they have room.
    let mut last_column = f64::NEG_INFINITY;
    for (point, &(column, row)) in points.iter().zip(&line) {
        if plot.contains(point.x, point.y) && column - last_column >= 16.0 {
            pen.small_ring((column, row))?;
            last_column = column;
        }
    }
    Ok(())
}

fn draw_area<B: DrawingBackend>(pen: &Pen<B>, series: &Series, plot: &Plot) -> Drawn<B> {
    let points = drawable(series, plot);
    let is_stepped = series.shape == Shape::Steps;
    let treads = points.windows(2).flat_map(|pair| {
        let end = if is_stepped { pair[0].y } else { pair[1].y };
        [plot.pixel(pair[0].x, pair[0].y), plot.pixel(pair[1].x, end)]
    });
    let line: Vec<Pixel> = treads.collect();
    let (Some(first), Some(last)) = (line.first(), line.last()) else { return Ok(()) };
    let floor = [(last.0, plot.y.start), (first.0, plot.y.start)];
    let area: Vec<Pixel> = line.iter().chain(&floor).map(|&pixel| plot.clamp(pixel)).collect();
    pen.fill(
        &area,
        pen.theme.colour_of(series.provenance).faded(if is_stepped { 0.14 } else { 0.08 }),
    )?;
    stroke(pen, series, plot, &line, if is_stepped { 1.5 } else { series.line_width() })
}

fn draw_dots<B: DrawingBackend>(pen: &Pen<B>, series: &Series, plot: &Plot) -> Drawn<B> {
    let colour = pen.theme.colour_of(series.provenance);
    for point in series.points.iter().filter(|point| plot.contains(point.x, point.y)) {
        let centre = plot.pixel(point.x, point.y);
        if let Some((low, high)) = point.spread {
            let ends = [low, high].map(|y| plot.clamp(plot.pixel(point.x, y)));
            pen.line(&ends, colour, 1.5)?;
            for (x, y) in ends {
                pen.line(&[(x - 4.0, y), (x + 4.0, y)], colour, 1.5)?;
            }
        }
        pen.mark(centre, series.provenance)?;
    }
    Ok(())
}

fn stroke<B: DrawingBackend>(
    pen: &Pen<B>,
    series: &Series,
    plot: &Plot,
    line: &[Pixel],
    width: f64,
) -> Drawn<B> {
    let colour = pen.theme.colour_of(series.provenance);
    plot.clip(line).iter().try_for_each(|part| match series.dashes() {
        Some(dashes) => pen.dashed_line(part, colour, width, dashes),
        None => pen.line(part, colour, width),
    })
}

fn drawable(series: &Series, plot: &Plot) -> Vec<Point> {
    let fits = |point: &Point| plot.x.scale.can_show(point.x) && plot.y.scale.can_show(point.y);
    series.points.iter().copied().filter(fits).collect()
}
