//! Paints the timeline.

use charts::{Colour, number};
use models::layout::NodeId;
use models::player::{Activity, Bin, Row, Segment, Timeline};

use super::lanes::Lanes;
use crate::figures::canvas::Brush;

/// Gives a node's label.
pub type Names<'a, 'text> = &'a dyn Fn(NodeId) -> Option<&'text str>;

pub fn rows(brush: &Brush, lanes: &Lanes, timeline: &Timeline, names: Names) {
    let (left, thickness) = (lanes.time.start, lanes.thickness());
    for worker in 0..lanes.count {
        let corner = (left, lanes.middle(worker) - thickness / 2.0);
        brush.rounded_rectangle(corner, lanes.time.end - left, thickness, 2.0);
    }
    brush.fill(brush.palette.sunken);
    for (worker, row) in timeline.rows.iter().enumerate() {
        match row {
            Row::Segments(segments) => {
                draw_segments(brush, lanes, worker, segments);
                name_segments(
                    brush,
                    lanes,
                    worker,
                    segments,
                    names,
                    brush.palette.on_worker(worker),
                );
            }
            Row::Bins(bins) => draw_bins(brush, lanes, worker, bins),
        }
    }
    draw_steals(brush, lanes, timeline);
    draw_labels(brush, lanes);
}

/// The labels alone, in a colour that reads on a dimmed bar.
pub fn veiled_names(brush: &Brush, lanes: &Lanes, timeline: &Timeline, names: Names) {
    for (worker, row) in timeline.rows.iter().enumerate() {
        if let Row::Segments(segments) = row {
            name_segments(brush, lanes, worker, segments, names, brush.palette.ink);
        }
    }
}

/// Outlines the stretches in which the marked nodes run.
pub fn marks(
    brush: &Brush,
    lanes: &Lanes,
    timeline: &Timeline,
    is_marked: impl Fn(NodeId) -> bool,
) {
    let thickness = lanes.thickness().max(4.0);
    for (worker, row) in timeline.rows.iter().enumerate() {
        let Row::Segments(segments) = row else { continue };
        for segment in segments.iter().filter(|segment| segment.node.is_some_and(&is_marked)) {
            let (left, right) = (lanes.column(segment.start), lanes.column(segment.end));
            let corner = (left, lanes.middle(worker) - thickness / 2.0);
            brush.rounded_rectangle(corner, (right - left).max(2.0), thickness, 2.0);
        }
    }
    brush.stroke_and_keep(brush.palette.surface, 5.0);
    brush.stroke(brush.palette.ink, 2.0);
}

fn draw_segments(brush: &Brush, lanes: &Lanes, worker: usize, segments: &[Segment]) {
    let palette = brush.palette;
    let thin = (lanes.thickness() * 0.16).min(2.0);
    let looks = [
        (Activity::Stealing, thin, palette.ink_faint.faded(0.7)),
        (Activity::Waiting, lanes.thickness(), palette.worker(worker).faded(0.25)),
        (Activity::Working, lanes.thickness(), palette.worker(worker)),
    ];
    for (activity, thickness, colour) in looks {
        for segment in segments.iter().filter(|segment| segment.activity == activity) {
            let (left, right) = (lanes.column(segment.start), lanes.column(segment.end));
            // A hairline parts the strands that are long enough to tell apart.
            let gap = if right - left >= 6.0 && lanes.pitch >= 6.0 { 1.0 } else { 0.0 };
            let corner = (left, lanes.middle(worker) - thickness / 2.0);
            brush.rounded_rectangle(corner, right - left - gap, thickness, gap * 2.0);
        }
        brush.fill(colour);
    }
}

/// Writes a node's label on its stretch, where there is room.
fn name_segments(
    brush: &Brush,
    lanes: &Lanes,
    worker: usize,
    segments: &[Segment],
    names: Names,
    colour: Colour,
) {
    let size = lanes.font_size * 0.9;
    if lanes.thickness() < size {
        return;
    }
    brush.font(size, 550, "center");
    for segment in segments {
        let Some(label) = segment.node.and_then(names) else {
            continue;
        };
        let (left, right) = (lanes.column(segment.start), lanes.column(segment.end));
        let room = right - left - size;
        if room > size && brush.text_width(label) <= room {
            let middle = ((left + right) / 2.0, lanes.middle(worker));
            brush.text(label, middle, colour);
        }
    }
}

/// Each slice of time is a bar, as thick as the share of it spent working.
fn draw_bins(brush: &Brush, lanes: &Lanes, worker: usize, bins: &[Bin]) {
    let width = (lanes.time.end - lanes.time.start) / bins.len() as f64;
    let bars = |share_of: fn(&Bin) -> f32, colour| {
        let mut left = lanes.time.start;
        // Most slices are like their neighbours, and one long bar is far cheaper to fill.
        for alike in bins.chunk_by(|one, next| share_of(one) == share_of(next)) {
            let thickness = lanes.thickness() * f64::from(share_of(&alike[0]));
            let length = alike.len() as f64 * width;
            if thickness > 0.0 {
                brush.rectangle((left, lanes.middle(worker) - thickness / 2.0), length, thickness);
            }
            left += length;
        }
        brush.fill(colour);
    };
    let palette = brush.palette;
    bars(|bin| bin.stealing * 0.2, palette.ink_faint.faded(0.7));
    bars(|bin| bin.waiting + bin.working, palette.worker(worker).faded(0.25));
    bars(|bin| bin.working, palette.worker(worker));
}

/// An arrow from victim to thief, or just a tick on the thief's row where arrows would be a thicket.
fn draw_steals(brush: &Brush, lanes: &Lanes, timeline: &Timeline) {
    let has_room = lanes.pitch >= 7.0 && timeline.steals.len() <= 48;
    let ends = timeline.steals.iter().map(|steal| {
        let column = lanes.column(steal.time);
        [steal.victim, steal.thief].map(|worker| (column, lanes.middle(worker.into())))
    });
    if !has_room {
        for [_, (x, y)] in ends {
            brush.rectangle((x - 0.5, y - lanes.thickness() / 2.0), 1.0, lanes.thickness());
        }
        return brush.fill(brush.palette.ink.faded(0.75));
    }
    ends.clone().for_each(|ends| brush.line(&ends, 0.0));
    brush.stroke(brush.palette.ink.faded(0.8), 1.0);
    for [victim, thief] in ends {
        brush.circle(victim, 1.75);
        brush.arrowhead(victim, thief, 5.5);
    }
    brush.fill(brush.palette.ink);
}

fn draw_labels(brush: &Brush, lanes: &Lanes) {
    let (size, colour) = (lanes.font_size, brush.palette.ink_faint);
    brush.font(size, 600, "right");
    let stride = ((size * if lanes.count > 8 { 1.2 } else { 0.85 } / lanes.pitch).ceil() as usize)
        .next_power_of_two();
    for worker in (0..lanes.count).step_by(stride) {
        let at = (lanes.time.start - size * 0.55, lanes.middle(worker).max(size * 0.45));
        brush.text(&worker.to_string(), at, colour);
    }
    brush.font(size, 400, "center");
    for &tick in &lanes.time.ticks {
        let (column, label) = (lanes.time.pixel(tick), number::tick(tick));
        brush.rectangle((column.floor(), lanes.bottom), 1.0, 3.0);
        let column = column.min(lanes.time.end - brush.text_width(&label) / 2.0);
        brush.text(&label, (column, lanes.bottom + size * 0.9), colour);
    }
    brush.fill(brush.palette.line_strong);
}
