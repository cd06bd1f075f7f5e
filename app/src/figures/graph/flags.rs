//! Lettered marks on nodes, such as the two strands of a race.

use models::layout::{Node, NodeId, Scene};

use super::camera::{Camera, Viewpoint};
use crate::figures::canvas::Brush;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flag {
    pub node: NodeId,
    pub label: &'static str,
}

const BADGE: f64 = 15.0;
/// From a ring down to its letter.
const STEM: f64 = 5.0;
/// A ring is never smaller than a running node.
const LEAST_RING: f64 = 23.0;
/// Below this scale a whole graph is too fine to show where its flags are.
const LEAST_SCALE: f64 = 0.3;
const ROOM_FOR_RINGS: f64 = 0.75;

pub fn draw(brush: &Brush, camera: &Camera, scene: &Scene, flags: &[Flag]) {
    let palette = brush.palette;
    // A letter hangs below its node, since a worker's badge is above it and its neighbours are
    // beside it. They lean left and right in turn, and so part when their nodes are close.
    for (flag, side) in flags.iter().zip([-1.0, 1.0].into_iter().cycle()) {
        let Some(node) = scene.nodes.get(flag.node as usize) else { continue };
        let (centre, size) = (camera.pixel(node.centre), camera.size_of(node));
        let [width, height] = [size.0, size.1].map(|length| (length + 7.0).max(LEAST_RING));
        brush.pill(centre, width, height);
        brush.stroke(palette.danger, 2.0);
        let foot = (centre.0, centre.1 + height / 2.0);
        let badge = (foot.0 + side * (BADGE / 2.0 + 2.0), foot.1 + STEM + BADGE / 2.0);
        brush.curve(foot, foot, badge);
        brush.stroke(palette.danger, 1.5);
        let corner = (badge.0 - BADGE / 2.0, badge.1 - BADGE / 2.0);
        brush.rounded_rectangle(corner, BADGE, BADGE, 4.0);
        brush.fill(palette.danger);
        brush.font(11.0, 700, "center");
        brush.text(flag.label, badge, palette.surface);
    }
}

/// A ring that stays while the pointer goes elsewhere.
pub fn draw_mark(brush: &Brush, camera: &Camera, node: &Node) {
    let (width, height) = camera.size_of(node);
    brush.pill(camera.pixel(node.centre), width + 10.0, height + 10.0);
    brush.stroke(brush.palette.ink, 2.5);
}

/// Closes in on the flags, unless they can be made out as it is.
pub fn viewpoint(camera: &Camera, scene: &Scene, flags: &[Flag]) -> Viewpoint {
    if camera.scale / camera.viewpoint.zoom >= LEAST_SCALE {
        return Viewpoint::FIT;
    }
    let nodes = flags.iter().filter_map(|flag| scene.nodes.get(flag.node as usize));
    let tight = camera.framing(nodes);
    Viewpoint { zoom: tight.zoom * ROOM_FOR_RINGS, ..tight }
}
