//! Plotters' elements, placed in CSS pixels.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Colour, Drawn, Theme};
use crate::Provenance;
use crate::plot::Pixel;

pub(super) struct Pen<'a, Backend: DrawingBackend> {
    pub area: &'a DrawingArea<Backend, Shift>,
    pub theme: &'a Theme,
    /// The back end's pixels to one CSS pixel.
    pub ratio: f64,
    pub font_size: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Lettering {
    Plain(HPos),
    Bold(HPos),
    Upright,
}

impl<Backend: DrawingBackend> Pen<'_, Backend> {
    pub fn line(&self, points: &[Pixel], colour: Colour, width: f64) -> Drawn<Backend> {
        self.area.draw(&PathElement::new(self.places(points), self.stroke(colour, width)))
    }

    pub fn dashed_line(
        &self,
        points: &[Pixel],
        colour: Colour,
        width: f64,
        (dash, gap): (f64, f64),
    ) -> Drawn<Backend> {
        let (dash, gap, stroke) = (self.length(dash), self.length(gap), self.stroke(colour, width));
        self.area.draw(&DashedPathElement::new(self.places(points), dash, gap, stroke))
    }

    pub fn fill(&self, outline: &[Pixel], colour: Colour) -> Drawn<Backend> {
        self.area.draw(&Polygon::new(self.places(outline), paint(colour).filled()))
    }

    pub fn dot(&self, centre: Pixel, radius: f64, colour: Colour) -> Drawn<Backend> {
        let style = paint(colour).filled();
        self.area.draw(&Circle::new(self.place(centre), self.length(radius), style))
    }

    /// A place on a curve where the simulator ran.
    pub fn small_ring(&self, centre: Pixel) -> Drawn<Backend> {
        self.dot(centre, 3.75, self.theme.simulated)?;
        self.dot(centre, 2.0, self.theme.surface)
    }

    /// One value on its own: a solid diamond if it was measured, and otherwise a ring.
    pub fn mark(&self, (x, y): Pixel, provenance: Provenance) -> Drawn<Backend> {
        let (colour, surface) = (self.theme.colour_of(provenance), self.theme.surface);
        if provenance == Provenance::Measured {
            let diamond = |size: f64| [(x - size, y), (x, y - size), (x + size, y), (x, y + size)];
            self.fill(&diamond(7.5), surface)?;
            return self.fill(&diamond(5.5), colour);
        }
        self.dot((x, y), 6.0, colour)?;
        self.dot((x, y), 3.25, surface)
    }

    /// Writes one line of text, centred vertically on `at`.
    pub fn text(&self, text: &str, at: Pixel, colour: Colour, style: Lettering) -> Drawn<Backend> {
        let (weight, turn, anchor) = match style {
            Lettering::Plain(anchor) => (FontStyle::Normal, FontTransform::None, anchor),
            Lettering::Bold(anchor) => (FontStyle::Bold, FontTransform::None, anchor),
            Lettering::Upright => (FontStyle::Normal, FontTransform::Rotate270, HPos::Center),
        };
        let family = FontFamily::Name(&self.theme.font_family);
        let font = FontDesc::new(family, self.font_size * self.ratio, weight).transform(turn);
        let style = font.color(&paint(colour)).pos(Pos::new(anchor, VPos::Center));
        // These cannot appear in XML, even escaped.
        let text =
            text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
        self.area.draw_text(&text, &style, self.place(at))
    }

    fn stroke(&self, colour: Colour, width: f64) -> ShapeStyle {
        paint(colour).stroke_width(self.length(width))
    }

    fn length(&self, length: f64) -> u32 {
        (length * self.ratio).round().max(1.0) as u32
    }

    fn place(&self, (x, y): Pixel) -> (i32, i32) {
        ((x * self.ratio).round() as i32, (y * self.ratio).round() as i32)
    }

    fn places(&self, points: &[Pixel]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.place(point)).collect()
    }
}

fn paint(Colour { red, green, blue, alpha }: Colour) -> RGBAColor {
    RGBAColor(red, green, blue, alpha)
}
