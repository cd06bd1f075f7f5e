//! A canvas context that counts in CSS pixels. Shapes gather into one path until they are painted,
//! because a thousand shapes cost far less in one fill than in a thousand.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use charts::Colour;
use web_sys::CanvasRenderingContext2d;

use super::{Palette, Surface};

pub type Pixel = (f64, f64);

pub struct Brush<'a> {
    pub palette: &'a Palette,
    context: CanvasRenderingContext2d,
}

impl<'a> Brush<'a> {
    /// Clears the surface. An effect that calls this runs again whenever the drawing is spoilt.
    pub fn begin(surface: Surface, palette: &'a Palette) -> Option<Self> {
        let (context, ratio) = surface.begin(0.0)?;
        context.scale(ratio, ratio).ok()?;
        context.set_line_cap("round");
        context.set_text_baseline("middle");
        context.begin_path();
        Some(Self { palette, context })
    }

    pub fn rectangle(&self, (x, y): Pixel, width: f64, height: f64) {
        self.context.rect(x, y, width, height);
    }

    pub fn rounded_rectangle(&self, (x, y): Pixel, width: f64, height: f64, radius: f64) {
        let radius = radius.min(width / 2.0).min(height / 2.0);
        if radius < 1.5 {
            return self.rectangle((x, y), width, height);
        }
        let (left, right) = (x + radius, x + width - radius);
        let (top, bottom) = (y + radius, y + height - radius);
        self.context.move_to(x, top);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        for (quarter, (x, y)) in corners.into_iter().enumerate() {
            let start = PI + quarter as f64 * FRAC_PI_2;
            _ = self.context.arc(x, y, radius, start, start + FRAC_PI_2);
        }
        self.context.close_path();
    }

    pub fn circle(&self, (x, y): Pixel, radius: f64) {
        self.context.move_to(x + radius, y);
        _ = self.context.arc(x, y, radius, 0.0, TAU);
    }

    /// A box with fully rounded ends, given by its centre.
    pub fn pill(&self, (x, y): Pixel, width: f64, height: f64) {
        if width == height && width >= 3.0 {
            return self.circle((x, y), width / 2.0);
        }
        self.rounded_rectangle((x - width / 2.0, y - height / 2.0), width, height, f64::INFINITY);
    }

    /// A line through the points, whose bends are rounded over `radius`.
    pub fn line(&self, points: &[Pixel], radius: f64) {
        let [first, .., last] = points else { return };
        self.context.move_to(first.0, first.1);
        for window in points.windows(3) {
            let bend = window[1];
            let near = |end| towards(bend, end, radius.min(distance(bend, end) / 2.0));
            let (before, after) = (near(window[0]), near(window[2]));
            self.context.line_to(before.0, before.1);
            if radius > 0.0 {
                self.context.quadratic_curve_to(bend.0, bend.1, after.0, after.1);
            }
        }
        self.context.line_to(last.0, last.1);
    }

    pub fn curve(&self, from: Pixel, control: Pixel, to: Pixel) {
        self.context.move_to(from.0, from.1);
        self.context.quadratic_curve_to(control.0, control.1, to.0, to.1);
    }

    /// The head of an arrow that comes from the direction of `from`.
    pub fn arrowhead(&self, from: Pixel, tip: Pixel, length: f64) {
        let base = towards(tip, from, length);
        let (across, down) = ((base.1 - tip.1) * 0.45, (tip.0 - base.0) * 0.45);
        self.context.move_to(tip.0, tip.1);
        self.context.line_to(base.0 + across, base.1 + down);
        self.context.line_to(base.0 - across, base.1 - down);
        self.context.close_path();
    }

    pub fn fill(&self, colour: Colour) {
        self.fill_and_keep(colour);
        self.context.begin_path();
    }

    pub fn stroke(&self, colour: Colour, width: f64) {
        self.stroke_and_keep(colour, width);
        self.context.begin_path();
    }

    pub fn stroke_dashed(&self, colour: Colour, width: f64) {
        let pattern = js_sys::Array::of2(&(width * 2.0).into(), &(width * 2.5).into());
        _ = self.context.set_line_dash(&pattern);
        self.stroke(colour, width);
        _ = self.context.set_line_dash(&js_sys::Array::new());
    }

    pub fn fill_and_keep(&self, colour: Colour) {
        self.context.set_fill_style_str(&colour.to_string());
        self.context.fill();
    }

    pub fn stroke_and_keep(&self, colour: Colour, width: f64) {
        self.context.set_stroke_style_str(&colour.to_string());
        self.context.set_line_width(width);
        self.context.stroke();
    }

    /// Confines what `draw` paints to the shapes gathered so far.
    pub fn clipped(&self, draw: impl FnOnce()) {
        self.context.save();
        self.context.clip();
        self.context.begin_path();
        draw();
        self.context.restore();
    }

    /// `align` is "left", "center" or "right".
    pub fn font(&self, size: f64, weight: u32, align: &str) {
        self.context.set_font(&format!("{weight} {size:.1}px {}", self.palette.chart.font_family));
        self.context.set_text_align(align);
    }

    /// Centred vertically on the pixel.
    pub fn text(&self, text: &str, (x, y): Pixel, colour: Colour) {
        self.context.set_fill_style_str(&colour.to_string());
        _ = self.context.fill_text(text, x, y + 0.5);
    }

    /// Clears the lines from around some text that is about to be written.
    pub fn halo(&self, text: &str, (x, y): Pixel, background: Colour) {
        self.context.set_stroke_style_str(&background.to_string());
        self.context.set_line_width(3.0);
        _ = self.context.stroke_text(text, x, y + 0.5);
    }

    pub fn text_width(&self, text: &str) -> f64 {
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }
}

pub fn distance(from: Pixel, to: Pixel) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    (across * across + down * down).sqrt()
}

/// The pixel at this distance on the way to another.
pub fn towards(from: Pixel, to: Pixel, length: f64) -> Pixel {
    let share = length / distance(from, to).max(f64::EPSILON);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
