//! The layer of the graph that a step does not change: groups, edges and the critical path.

use charts::Colour;
use models::layout::{Edge, FONT_SIZE, Group, Node, Point, Scene};

use super::camera::Camera;
use crate::figures::canvas::{Brush, Palette, Pixel, towards};

/// Below this scale edges lose their arrowheads, and run from centre to centre.
const DETAILED_SCALE: f64 = 0.6;
pub const SMALLEST_FONT: f64 = 8.5;

pub fn draw(brush: &Brush, camera: &Camera, scene: &Scene) {
    draw_groups(brush, camera, scene);
    let palette = brush.palette;
    let width = (camera.scale * 1.1).clamp(0.6, 2.0);
    let plain = palette.pencil.faded((camera.scale * 4.0).clamp(0.6, 1.0));
    for (critical, colour, width) in [(false, plain, width), (true, palette.accent, width + 1.2)] {
        let edges = scene.edges.iter().filter(|edge| edge.critical == critical);
        let routes: Vec<Vec<Pixel>> = edges.filter_map(|edge| route(camera, scene, edge)).collect();
        let has_heads = camera.scale >= DETAILED_SCALE;
        let head = width * 1.4 + 3.0;
        for route in &routes {
            let mut line = route.clone();
            // The line stops inside its head, whose point it would otherwise blunt.
            if let ([.., before, tip], true) = (&mut line[..], has_heads) {
                *tip = towards(*tip, *before, head * 0.6);
            }
            brush.line(&line, if camera.scale > 0.25 { 12.0 * camera.scale } else { 0.0 });
        }
        brush.stroke(colour, width);
        for route in routes.iter().filter(|_| has_heads) {
            if let [.., before, tip] = route[..] {
                brush.arrowhead(before, tip, head);
            }
        }
        brush.fill(colour);
    }
    draw_group_labels(brush, camera, scene);
}

/// An edge in pixels, if any of it is in view.
fn route(camera: &Camera, scene: &Scene, edge: &Edge) -> Option<Vec<Pixel>> {
    let mut route: Vec<Pixel> = edge.points.iter().map(|&point| camera.pixel(point)).collect();
    // Stretching moves nodes apart without enlarging them, so each end must follow its node.
    for (index, node) in [(0, edge.from), (route.len().checked_sub(1)?, edge.to)] {
        let (centre, end) = (scene.nodes[node as usize].centre, edge.points[index]);
        let (x, y) = camera.pixel(centre);
        let offset = |length: f32| f64::from(length) * camera.scale;
        route[index] = (x + offset(end.x - centre.x), y + offset(end.y - centre.y));
    }
    route.windows(2).any(|ends| camera.sees(ends[0], ends[1])).then_some(route)
}

fn draw_groups(brush: &Brush, camera: &Camera, scene: &Scene) {
    let palette = brush.palette;
    let mut boxes: Vec<_> =
        scene.groups.iter().filter_map(|it| Some((it.depth, bounds(camera, it)?))).collect();
    boxes.sort_by_key(|(depth, _)| *depth);
    for level in boxes.chunk_by(|a, b| a.0 == b.0) {
        for &(_, (corner, width, height)) in level {
            brush.rounded_rectangle(corner, width, height, 8.0 * camera.scale.max(0.4));
        }
        brush.fill_and_keep(shade(palette, level[0].0));
        brush.stroke(palette.line, 1.0);
    }
}

/// The layout leaves room for labels at natural size. Zoomed out, they stay legible and so grow
/// against the scene, and each is drawn only if it meets no node and no outer group's label.
fn draw_group_labels(brush: &Brush, camera: &Camera, scene: &Scene) {
    let natural = f64::from(FONT_SIZE) * camera.scale;
    let size = natural.max(SMALLEST_FONT);
    let node_box = |node: &Node| (camera.pixel(node.centre), camera.size_of(node));
    let mut taken: Vec<(Pixel, (f64, f64))> = scene.nodes.iter().map(node_box).collect();
    brush.font(size, 500, "center");
    for group in &scene.groups {
        let Some((corner, room, height)) = bounds(camera, group) else { continue };
        if room.min(height) < size * 2.0 {
            continue;
        }
        let width = brush.text_width(&group.label);
        let inset = f64::from(group.label_at.x - group.corner.x) * camera.scale.max(0.6);
        let centre = (corner.0 + inset + width / 2.0, corner.1 + size * 0.8);
        let meets = |&(other, (other_width, other_height)): &(Pixel, (f64, f64))| {
            (other.0 - centre.0).abs() < (other_width + width) / 2.0
                && (other.1 - centre.1).abs() < (other_height + size) / 2.0
        };
        if size == natural || (inset + width <= room && !taken.iter().any(meets)) {
            brush.halo(&group.label, centre, shade(brush.palette, group.depth));
            brush.text(&group.label, centre, brush.palette.ink_faint);
            taken.push((centre, (width + size, size)));
        }
    }
}

/// Shades alternate, because groups nest dozens deep.
fn shade(palette: &Palette, depth: u32) -> Colour {
    palette.sunken.mixed(palette.surface, if depth.is_multiple_of(2) { 0.75 } else { 0.0 })
}

/// A group's corner and size in pixels, if it is in view and large enough to see.
fn bounds(camera: &Camera, group: &Group) -> Option<(Pixel, f64, f64)> {
    let near = camera.pixel(group.corner);
    let far =
        camera.pixel(Point { x: group.corner.x + group.width, y: group.corner.y + group.height });
    let (width, height) = (far.0 - near.0, far.1 - near.1);
    (width.min(height) >= 10.0 && camera.sees(near, far)).then_some((near, width, height))
}
