//! The layer of the graph that every step changes: nodes, steals and the focus.

use std::collections::BTreeMap;

use charts::Colour;
use models::layout::{FONT_SIZE, Node, NodeId, Scene};
use models::player::{Frame, NodeState, NodeView, Steal};

use super::camera::Camera;
use super::structure::SMALLEST_FONT;
use crate::figures::canvas::{Brush, Palette, Pixel, distance, towards};
use crate::figures::focus::Subject;

/// A node that is in view.
struct Shape<'a> {
    id: NodeId,
    node: &'a Node,
    view: NodeView,
    centre: Pixel,
    width: f64,
    height: f64,
}

/// Nodes that look alike are painted together. The order is the order of painting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Waiting,
    Done(usize),
    Ready,
}

const NOT_STARTED: NodeView = NodeView { state: NodeState::Waiting, worker: None, progress: 0.0 };

pub fn draw(
    brush: &Brush,
    camera: &Camera,
    scene: &Scene,
    frame: Option<&Frame>,
    focus: Option<Subject>,
) {
    let shapes: Vec<Shape> = shapes(camera, scene, frame).collect();
    let is_running = |shape: &&Shape| shape.view.state == NodeState::Running;
    draw_fold_backs(brush, camera, &shapes);
    draw_resting(brush, camera, shapes.iter().filter(|shape| !is_running(shape)));
    if let Some(frame) = frame {
        draw_steals(brush, camera, scene, frame);
    }
    // However far the view is zoomed out, a running node stands out, less so among many workers.
    let least = match frame.map_or(0, |frame| frame.workers.len()) {
        0..=8 => 18.0,
        9..=32 => 13.0,
        _ => 7.0,
    };
    for shape in shapes.iter().filter(is_running) {
        draw_running(brush, camera, shape, least);
    }
    if let Some(subject) = focus {
        for shape in shapes.iter().filter(|shape| subject.marks(shape.id, shape.node.lines)) {
            let least = if is_running(&shape) { least } else { 0.0 };
            brush.pill(shape.centre, shape.width.max(least) + 8.0, shape.height.max(least) + 8.0);
        }
        brush.stroke(brush.palette.ink, 2.0);
    }
}

fn shapes<'a>(
    camera: &Camera,
    scene: &'a Scene,
    frame: Option<&Frame>,
) -> impl Iterator<Item = Shape<'a>> {
    (0..).zip(&scene.nodes).filter_map(move |(id, node)| {
        let (centre, (width, height)) = (camera.pixel(node.centre), camera.size_of(node));
        let view =
            frame.and_then(|frame| frame.nodes.get(id as usize)).copied().unwrap_or(NOT_STARTED);
        let is_seen = camera
            .sees((centre.0 - width, centre.1 - height), (centre.0 + width, centre.1 + height));
        is_seen.then_some(Shape { id, node, view, centre, width, height })
    })
}

/// A second outline behind a fold makes it look like the pile that it is.
fn draw_fold_backs(brush: &Brush, camera: &Camera, shapes: &[Shape]) {
    let offset = (3.5 * camera.scale).clamp(1.5, 5.0);
    for shape in shapes.iter().filter(|shape| shape.node.fold.is_some()) {
        brush.pill((shape.centre.0, shape.centre.1 + offset), shape.width - offset, shape.height);
    }
    brush.fill_and_keep(brush.palette.surface);
    brush.stroke(brush.palette.pencil, 1.0);
}

fn draw_resting<'a>(brush: &Brush, camera: &Camera, shapes: impl Iterator<Item = &'a Shape<'a>>) {
    let palette = brush.palette;
    let mut batches: BTreeMap<(Look, bool), Vec<&Shape>> = BTreeMap::new();
    for shape in shapes {
        let look = match shape.view.state {
            NodeState::Done => Look::Done(shape.worker() % palette.workers.len()),
            NodeState::Ready => Look::Ready,
            NodeState::Waiting | NodeState::Running => Look::Waiting,
        };
        batches.entry((look, shape.node.critical)).or_default().push(shape);
    }
    // An outline would swallow a speck, so specks differ by their fill alone.
    let are_specks = camera.scale < 0.12;
    let outline = camera.scale.clamp(0.8, 1.8);
    for (&(look, critical), batch) in &batches {
        let least = if look == Look::Ready { 6.0 } else { 0.0 };
        for shape in batch {
            brush.pill(shape.centre, shape.width.max(least), shape.height.max(least));
        }
        let (fill, edge, width) = match look {
            Look::Waiting if critical => (palette.surface, palette.accent, outline),
            Look::Waiting => (palette.surface, palette.pencil, outline),
            Look::Ready => (palette.surface, palette.ink, outline * 1.9),
            Look::Done(worker) if camera.scale < 0.4 => {
                // Too small for an outline, and still paler than a running node.
                let pale = palette.worker(worker).mixed(palette.surface, 0.55);
                (pale, pale, outline)
            }
            Look::Done(worker) => (tint(palette, worker), palette.worker(worker), outline),
        };
        if are_specks && look != Look::Ready {
            brush.fill(if look == Look::Waiting && !critical { palette.line_strong } else { edge });
        } else {
            brush.fill_and_keep(fill);
            brush.stroke(edge, width);
        }
    }
    let shapes = || batches.values().flatten();
    for shape in shapes().filter(|it| it.view.progress > 0.0 && it.view.state != NodeState::Done) {
        draw_progress(brush, shape, tint(palette, shape.worker()));
    }
    let Some(size) = font_size(camera) else { return };
    brush.font(size, 550, "center");
    for shape in shapes() {
        let is_waiting = shape.view.state == NodeState::Waiting;
        let colour = if is_waiting { palette.ink_faint } else { palette.ink };
        if !shape.node.label.is_empty() {
            brush.text(&shape.node.label, shape.centre, colour);
        } else if shape.view.state == NodeState::Done && shape.holds_number(size) {
            brush.text(&shape.worker().to_string(), shape.centre, colour);
        }
    }
}

/// Fills the share of a fold that is done.
fn draw_progress(brush: &Brush, shape: &Shape, colour: Colour) {
    let corner = (shape.centre.0 - shape.width / 2.0, shape.centre.1 - shape.height / 2.0);
    brush.rectangle(corner, shape.width * f64::from(shape.view.progress), shape.height);
    brush.clipped(|| {
        brush.pill(shape.centre, shape.width - 2.0, shape.height - 2.0);
        brush.fill(colour);
    });
}

fn draw_running(brush: &Brush, camera: &Camera, shape: &Shape, least: f64) {
    let (palette, worker) = (brush.palette, shape.worker());
    let label_size = font_size(camera).filter(|_| !shape.node.label.is_empty());
    let height = (shape.height + 2.0).max(if label_size.is_some() { 0.0 } else { least });
    let width = (shape.width + 2.0).max(height);
    brush.pill(shape.centre, width + height * 0.4, height * 1.4);
    brush.fill(palette.worker(worker).faded(0.28));
    brush.pill(shape.centre, width, height);
    brush.fill(palette.worker(worker));
    if height < SMALLEST_FONT * 1.4 {
        return;
    }
    // A fold runs for many steps, so it shows how far it has come.
    let shows_progress = shape.node.fold.is_some() && label_size.is_some();
    if shows_progress {
        brush.pill(shape.centre, shape.width - 2.0, shape.height - 2.0);
        brush.fill(palette.surface);
        draw_progress(brush, shape, tint(palette, worker));
    }
    let (mut badge, mut diameter) = (shape.centre, height);
    if let Some(size) = label_size {
        brush.font(size, 650, "center");
        let colour = if shows_progress { palette.ink } else { palette.on_worker(worker) };
        brush.text(&shape.node.label, shape.centre, colour);
        diameter = (height * 0.75).max(14.0);
        badge = (shape.centre.0 - width / 2.0, shape.centre.1 - (height + diameter * 0.4) / 2.0);
        brush.circle(badge, diameter / 2.0);
        brush.stroke_and_keep(palette.surface, 3.0);
        brush.fill(palette.worker(worker));
    }
    brush.font(diameter * if worker < 10 { 0.68 } else { 0.58 }, 700, "center");
    brush.text(&worker.to_string(), badge, palette.on_worker(worker));
}

/// An arrow in the thief's colour, bowed so as not to hide the edge that it follows.
fn draw_steals(brush: &Brush, camera: &Camera, scene: &Scene, frame: &Frame) {
    for steal in &frame.recent_steals {
        let Some([from, control, to]) = steal_arc(camera, scene, steal) else { continue };
        let is_now = frame.steal.is_some_and(|now| now.position == steal.position);
        let colour = brush.palette.worker(steal.thief.into());
        let width = (camera.scale * 1.3).clamp(1.2, 2.2) * if is_now { 1.9 } else { 1.0 };
        let head = 4.0 + width * 2.0;
        brush.curve(from, control, towards(to, control, head * 0.6));
        if is_now {
            brush.stroke_and_keep(brush.palette.surface, width + 3.0);
            brush.stroke(colour, width);
        } else {
            brush.stroke_dashed(colour, width);
        }
        brush.arrowhead(control, to, head);
        brush.fill(colour);
    }
}

pub fn steal_arc(camera: &Camera, scene: &Scene, steal: &Steal) -> Option<[Pixel; 3]> {
    let (source, target) =
        (scene.nodes.get(steal.from_node as usize)?, scene.nodes.get(steal.node as usize)?);
    let (from, to) = (camera.pixel(source.centre), camera.pixel(target.centre));
    let length = Some(distance(from, to)).filter(|&length| length > 4.0)?;
    let bow = (length * 0.35).clamp(16.0 * camera.scale.min(2.0), 48.0) / length;
    let side = if to.0 >= from.0 { bow } else { -bow };
    let control = (
        (from.0 + to.0) / 2.0 + (to.1 - from.1) * side,
        (from.1 + to.1) / 2.0 - (to.0 - from.0) * side,
    );
    // The topmost nodes have no room above them for a full bow.
    let control = (control.0, control.1.max(from.1.min(to.1).min(0.0)));
    // The arrow keeps clear of a pill's label, by leaving from the end that it bows towards.
    let rim = |centre: Pixel, node| {
        let (width, height) = camera.size_of(node);
        let straight = ((width - height) / 2.0).max(0.0);
        let nearest = (control.0.clamp(centre.0 - straight, centre.0 + straight), centre.1);
        towards(nearest, control, height / 2.0 + 2.0)
    };
    Some([rim(from, source), control, rim(to, target)])
}

/// The size of the nodes' labels, unless they would be too small to read. Small ones eat into
/// their padding.
fn font_size(camera: &Camera) -> Option<f64> {
    let natural = f64::from(FONT_SIZE) * camera.scale;
    Some(natural.max(SMALLEST_FONT.min(natural * 1.25))).filter(|&size| size >= SMALLEST_FONT * 0.8)
}

pub fn tint(palette: &Palette, worker: usize) -> Colour {
    palette.worker(worker).mixed(palette.surface, 0.35)
}

impl Shape<'_> {
    fn worker(&self) -> usize {
        self.view.worker.unwrap_or(0).into()
    }

    fn holds_number(&self, font_size: f64) -> bool {
        self.width >= font_size * if self.worker() < 10 { 1.1 } else { 1.35 }
    }
}
