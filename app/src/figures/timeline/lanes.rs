//! Where the timeline's rows and times fall, in pixels.

use charts::{Axis, Ruler, Scale, TimeUnit};
use models::player::{Row, Segment, Summary, Timeline};

use crate::figures::canvas::Pixel;

#[derive(Clone, Debug, PartialEq)]
pub struct Lanes {
    /// In `unit`.
    pub time: Ruler,
    pub unit: TimeUnit,
    pub count: usize,
    /// From the top of one row to the top of the next.
    pub pitch: f64,
    pub bottom: f64,
    pub font_size: f64,
}

impl Lanes {
    pub fn new(summary: &Summary, until: u64, size: (f64, f64), font_size: f64) -> Option<Self> {
        let unit = TimeUnit::of(summary, until);
        let [start, end] = [summary.timeline.start, summary.timeline.end.max(until)]
            .map(|it| unit.count(it as f64));
        let whole = unit.is_whole();
        let axis = Axis { whole, ..Axis::new("", Scale::Linear).from(start).up_to(end) };
        Self::along(&axis, unit, summary.timeline.rows.len(), size, font_size)
    }

    pub fn along(
        axis: &Axis,
        unit: TimeUnit,
        rows: usize,
        (width, height): (f64, f64),
        font_size: f64,
    ) -> Option<Self> {
        let time = Ruler::new(axis, [], (font_size * 2.0, width - 1.0), font_size * 6.0);
        let count = rows.max(1);
        let bottom = height - font_size * 1.5;
        let lanes = Self { time, unit, count, pitch: bottom / count as f64, bottom, font_size };
        (bottom > 0.0 && width > font_size * 4.0).then_some(lanes)
    }

    pub fn column(&self, time: u64) -> f64 {
        self.time.pixel(self.unit.count(time as f64))
    }

    pub fn time_at(&self, column: f64) -> u64 {
        (self.time.value(column) * self.unit.size).round() as u64
    }

    /// The style of the cursor, which veils all that comes after a time.
    pub fn veil(&self, time: u64) -> String {
        format!("display:block;left:{}px;height:{}px", self.column(time), self.bottom)
    }

    pub fn middle(&self, worker: usize) -> f64 {
        (worker as f64 + 0.5) * self.pitch
    }

    /// Rows touch when they are too thin to spare a gap.
    pub fn thickness(&self) -> f64 {
        if self.pitch < 3.0 { self.pitch } else { (self.pitch * 0.78).min(self.font_size * 2.4) }
    }

    pub fn segment_at(&self, timeline: &Timeline, (x, y): Pixel) -> Option<(usize, Segment)> {
        let worker = (y / self.pitch) as usize;
        let Row::Segments(segments) = timeline.rows.get(worker)? else { return None };
        let segment = segments.get(segments.partition_point(|it| self.column(it.end) < x))?;
        (self.column(segment.start) <= x).then_some((worker, *segment))
    }
}
