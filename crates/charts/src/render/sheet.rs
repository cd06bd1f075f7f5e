//! A chart as a picture that stands alone, with its title, reading and legend drawn in.

use plotters::prelude::{DrawingBackend, IntoDrawingArea};
use plotters::style::text_anchor::HPos;
use plotters_svg::SVGBackend;

use super::pen::{Lettering, Pen};
use super::{Drawn, Theme, draw_chart};
use crate::plot::{Pixel, text_width};
use crate::{Chart, Plot, Provenance, Series, Shape};

pub struct Sheet<'a> {
    chart: &'a Chart,
    plot: Plot,
    title: Vec<String>,
    reading: Vec<String>,
    /// Each entry's place, from the legend's top left corner.
    legend: Vec<(&'a Series, Pixel)>,
}

const WIDTH: f64 = 880.0;
const MARGIN: f64 = 28.0;
const INNER_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
const PLOT_HEIGHT: f64 = 400.0;
const FONT_SIZE: f64 = 14.0;
const TITLE_SIZE: f64 = 20.0;
const LINE: f64 = 22.0;
const TITLE_LINE: f64 = 30.0;
const SWATCH: f64 = 26.0;

impl<'a> Sheet<'a> {
    pub fn new(chart: &'a Chart) -> Option<Self> {
        Some(Self {
            chart,
            plot: Plot::new(chart, INNER_WIDTH, PLOT_HEIGHT, FONT_SIZE)?,
            title: wrap(&chart.title, TITLE_SIZE),
            reading: wrap(&chart.reading, FONT_SIZE),
            legend: place_legend(chart),
        })
    }

    /// In pixels, at `ratio` of them to a CSS pixel.
    pub fn size(&self, ratio: u32) -> (u32, u32) {
        let last_row = self.legend.last().map_or(0.0, |(_, at)| at.1);
        let height = self.legend_top() + last_row + LINE + MARGIN;
        (WIDTH as u32 * ratio, height as u32 * ratio)
    }

    /// Fills a back end that has this sheet's [`size`](Self::size).
    pub fn draw<B: DrawingBackend>(&self, backend: B, theme: &Theme) -> Drawn<B> {
        self.draw_with_lettering(backend, theme, 1.0)
    }

    pub fn to_svg(&self, theme: &Theme) -> Option<String> {
        /// Plotters rounds to whole pixels, so the drawing is made larger than it is shown.
        const RATIO: u32 = 8;
        /// plotters-svg divides every font size by this.
        const SHRINKAGE: f64 = 1.24;
        let mut svg = String::new();
        let backend = SVGBackend::with_string(&mut svg, self.size(RATIO));
        self.draw_with_lettering(backend, theme, SHRINKAGE).ok()?;
        let size = |(width, height): (u32, u32)| format!(r#"width="{width}" height="{height}""#);
        let shown = format!(r#"{} stroke-linejoin="round""#, size(self.size(1)));
        Some(svg.replacen(&size(self.size(RATIO)), &shown, 1))
    }

    fn draw_with_lettering<B: DrawingBackend>(
        &self,
        backend: B,
        theme: &Theme,
        enlargement: f64,
    ) -> Drawn<B> {
        let ratio = f64::from(backend.get_size().0) / WIDTH;
        let area = backend.into_drawing_area();
        let pen = Pen { area: &area, theme, ratio, font_size: FONT_SIZE * enlargement };
        let height = f64::from(self.size(1).1);
        pen.fill(&[(0.0, 0.0), (WIDTH, 0.0), (WIDTH, height), (0.0, height)], theme.surface)?;

        let large = Pen { font_size: TITLE_SIZE * enlargement, ..pen };
        let mut top = MARGIN;
        for line in &self.title {
            let at = (MARGIN, top + TITLE_LINE / 2.0);
            large.text(line, at, theme.text, Lettering::Bold(HPos::Left))?;
            top += TITLE_LINE;
        }
        for line in &self.reading {
            pen.text(line, (MARGIN, top + LINE / 2.0), theme.muted, Lettering::Plain(HPos::Left))?;
            top += LINE;
        }

        let inset = area.margin((self.plot_top() * ratio) as u32, 0, (MARGIN * ratio) as u32, 0);
        draw_chart(&Pen { area: &inset, ..pen }, self.chart, &self.plot)?;
        for &(series, (x, y)) in &self.legend {
            draw_legend_entry(&pen, series, (MARGIN + x, self.legend_top() + y + LINE / 2.0))?;
        }
        area.present()
    }

    fn plot_top(&self) -> f64 {
        MARGIN + self.title.len() as f64 * TITLE_LINE + (self.reading.len() as f64 + 0.5) * LINE
    }

    fn legend_top(&self) -> f64 {
        self.plot_top() + PLOT_HEIGHT + LINE / 2.0
    }
}

fn legend_text(series: &Series) -> String {
    format!("{} ({})", series.name, series.provenance.name())
}

fn place_legend(chart: &Chart) -> Vec<(&Series, Pixel)> {
    let (mut x, mut y) = (0.0, 0.0);
    let mut legend = Vec::new();
    for series in chart.shown_series().rev() {
        let width = SWATCH + FONT_SIZE * 1.5 + text_width(&legend_text(series), FONT_SIZE);
        if x > 0.0 && x + width > INNER_WIDTH {
            (x, y) = (0.0, y + LINE);
        }
        legend.push((series, (x, y)));
        x += width;
    }
    legend
}

fn draw_legend_entry<B: DrawingBackend>(pen: &Pen<B>, series: &Series, (x, y): Pixel) -> Drawn<B> {
    let (line, middle) = ([(x, y), (x + SWATCH, y)], (x + SWATCH / 2.0, y));
    let (colour, width) = (pen.theme.colour_of(series.provenance), series.line_width());
    match (series.shape, series.dashes()) {
        (Shape::Dots, _) => pen.mark(middle, series.provenance)?,
        (_, Some(dashes)) => pen.dashed_line(&line, colour, width, dashes)?,
        (_, None) => pen.line(&line, colour, width)?,
    }
    if (series.provenance, series.shape) == (Provenance::Simulated, Shape::Line) {
        pen.small_ring(middle)?;
    }
    let at = (x + SWATCH + FONT_SIZE / 2.0, y);
    pen.text(&legend_text(series), at, pen.theme.text, Lettering::Plain(HPos::Left))
}

/// Breaks text between words, into lines that fit the sheet.
fn wrap(text: &str, font_size: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), font_size) <= INNER_WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
