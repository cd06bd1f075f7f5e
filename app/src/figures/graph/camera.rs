//! Which part of a scene is in view.
//!
//! A large task graph is far longer than it is wide, and would fit as a thin strip. So the axis
//! with room to spare shrinks no further than it must, and zooming in stretches the other until
//! the two agree. Nodes keep their shape throughout; only the gaps between them differ.

use models::layout::{Node, Point};

use crate::figures::canvas::Pixel;

/// What the reader has chosen, which stays meaningful when the scene or the box changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// 1 fits the whole scene.
    pub zoom: f64,
    /// The middle of the view, as shares of the scene's width and height.
    pub centre: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Pixels to a unit of the scene, for nodes and text.
    pub scale: f64,
    /// The same for positions along each axis.
    pub spacing: (f64, f64),
    pub viewpoint: Viewpoint,
    scene: (f64, f64),
    view: (f64, f64),
}

const MARGIN: f64 = 12.0;
const LARGEST_FITTED_SCALE: f64 = 2.4;
const LARGEST_SCALE: f64 = 4.0;
/// The axis with room to spare is stretched to this many times the fitted or the natural scale.
const LARGEST_STRETCH: f64 = 1.4;

impl Viewpoint {
    pub const FIT: Self = Self { zoom: 1.0, centre: (0.5, 0.5) };
}

impl Camera {
    /// Takes the nearest viewpoint that keeps the scene in view.
    pub fn new(scene: (f64, f64), view: (f64, f64), wanted: Viewpoint) -> Self {
        let scene = (scene.0.max(1.0), scene.1.max(1.0));
        let room = ((view.0 - 2.0 * MARGIN).max(1.0), (view.1 - 2.0 * MARGIN).max(1.0));
        let fits = (room.0 / scene.0, room.1 / scene.1);
        let fitted_scale = fits.0.min(fits.1).min(LARGEST_FITTED_SCALE);
        let zoom = wanted.zoom.clamp(1.0, LARGEST_SCALE / fitted_scale);
        let scale = fitted_scale * zoom;
        let stretch = |fit: f64| scale.max(fit.min(LARGEST_STRETCH * fitted_scale.max(1.0)));
        let spacing = (stretch(fits.0), stretch(fits.1));
        let keep_in_view = |centre: f64, room: f64, length: f64| {
            let half = (room / length / 2.0).min(0.5);
            centre.clamp(half, 1.0 - half)
        };
        let centre = (
            keep_in_view(wanted.centre.0, room.0, scene.0 * spacing.0),
            keep_in_view(wanted.centre.1, room.1, scene.1 * spacing.1),
        );
        Self { scale, spacing, viewpoint: Viewpoint { zoom, centre }, scene, view }
    }

    /// Its pixels are the scene's own units.
    pub fn at_natural_size(scene: (f64, f64)) -> Self {
        Self { scale: 1.0, spacing: (1.0, 1.0), viewpoint: Viewpoint::FIT, scene, view: scene }
    }

    pub fn is_fitted(&self) -> bool {
        self.viewpoint.zoom < 1.001
    }

    pub fn middle(&self) -> Pixel {
        (self.view.0 / 2.0, self.view.1 / 2.0)
    }

    pub fn pixel(&self, point: Point) -> Pixel {
        self.pixel_of_share((f64::from(point.x) / self.scene.0, f64::from(point.y) / self.scene.1))
    }

    pub fn size_of(&self, node: &Node) -> (f64, f64) {
        // Nodes shrink more slowly than the scene, since most have empty space beside them.
        let least = (self.scale.sqrt() * 13.0).max(2.5);
        let length = |length: f32| (f64::from(length) * self.scale).max(least.min(length.into()));
        (length(node.width), length(node.height))
    }

    /// Whether any of the box between two opposite corners is in view.
    pub fn sees(&self, a: Pixel, b: Pixel) -> bool {
        let overlaps = |a: f64, b: f64, view: f64| a.max(b) >= 0.0 && a.min(b) <= view;
        overlaps(a.0, b.0, self.view.0) && overlaps(a.1, b.1, self.view.1)
    }

    /// Moves the scene by some pixels.
    pub fn panned(&self, (across, down): Pixel) -> Viewpoint {
        let (middle_x, middle_y) = self.middle();
        let centre = self.share_at((middle_x - across, middle_y - down));
        Self::new(self.scene, self.view, Viewpoint { centre, ..self.viewpoint }).viewpoint
    }

    /// Zooms, keeping what is under `anchor` there.
    pub fn zoomed(&self, factor: f64, anchor: Pixel) -> Viewpoint {
        let wanted = Viewpoint { zoom: self.viewpoint.zoom * factor, ..self.viewpoint };
        let next = Self::new(self.scene, self.view, wanted);
        let drifted = next.pixel_of_share(self.share_at(anchor));
        next.panned((anchor.0 - drifted.0, anchor.1 - drifted.1))
    }

    /// Centres on a point.
    pub fn looking_at(&self, point: Point) -> Viewpoint {
        let (middle, pixel) = (self.middle(), self.pixel(point));
        self.panned((middle.0 - pixel.0, middle.1 - pixel.1))
    }

    /// Shows these nodes, at no more than their natural size.
    pub fn framing<'a>(&self, nodes: impl Iterator<Item = &'a Node>) -> Viewpoint {
        let boxes = nodes.map(|Node { centre, width, height, .. }| {
            [centre.x - width, centre.y - height, centre.x + width, centre.y + height]
                .map(f64::from)
        });
        let union = |a: [f64; 4], b: [f64; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let Some([left, top, right, bottom]) = boxes.reduce(union) else { return Viewpoint::FIT };
        let scale = (self.view.0 / (right - left)).min(self.view.1 / (bottom - top)).min(1.0);
        let centre = ((left + right) / 2.0 / self.scene.0, (top + bottom) / 2.0 / self.scene.1);
        Viewpoint { zoom: self.viewpoint.zoom * scale / self.scale, centre }
    }

    fn pixel_of_share(&self, share: (f64, f64)) -> Pixel {
        let (centre, middle) = (self.viewpoint.centre, self.middle());
        (
            middle.0 + (share.0 - centre.0) * self.scene.0 * self.spacing.0,
            middle.1 + (share.1 - centre.1) * self.scene.1 * self.spacing.1,
        )
    }

    fn share_at(&self, pixel: Pixel) -> (f64, f64) {
        let (centre, middle) = (self.viewpoint.centre, self.middle());
        (
            centre.0 + (pixel.0 - middle.0) / (self.scene.0 * self.spacing.0),
            centre.1 + (pixel.1 - middle.1) / (self.scene.1 * self.spacing.1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figures::canvas::distance;

    const VIEW: (f64, f64) = (624.0, 324.0);

    #[test]
    fn a_long_scene_fills_the_view_both_ways() {
        let camera = Camera::new((30_000.0, 600.0), VIEW, Viewpoint::FIT);
        assert!(distance(camera.pixel(Point::default()), (12.0, 12.0)) < 1e-6);
        assert!(distance(camera.pixel(Point { x: 30_000.0, y: 600.0 }), (612.0, 312.0)) < 1e-6);
    }

    #[test]
    fn zooming_keeps_the_anchor_still() {
        let (scene, point) = ((3000.0, 900.0), Point { x: 700.0, y: 500.0 });
        let before = Camera::new(scene, VIEW, Viewpoint::FIT);
        let after = Camera::new(scene, VIEW, before.zoomed(5.0, before.pixel(point)));
        assert!(distance(before.pixel(point), after.pixel(point)) < 1e-6);
        assert_eq!(after.spacing.0, after.spacing.1);
    }

    #[test]
    fn the_scene_cannot_be_dragged_away() {
        let camera = Camera::new((3000.0, 900.0), VIEW, Viewpoint { zoom: 4.0, ..Viewpoint::FIT });
        let dragged = Camera::new((3000.0, 900.0), VIEW, camera.panned((1e6, 1e6)));
        assert!(distance(dragged.pixel(Point::default()), (12.0, 12.0)) < 1e-6);
    }
}
