//! Panning and zooming by mouse, touch and keyboard.
//!
//! The page keeps its scrolling: the wheel zooms only with Ctrl held, which is also how a trackpad
//! reports a pinch, and one finger pans only once the reader has zoomed in.

use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent, WheelEvent};

use super::camera::{Camera, Viewpoint};
use crate::figures::canvas::{Pixel, Surface, distance, pointer_position};

#[derive(Clone, Copy)]
pub struct Gestures {
    pub camera: Memo<Camera>,
    pub viewpoint: RwSignal<Viewpoint>,
    surface: Surface,
    touches: StoredValue<Touches>,
}

#[derive(Default)]
struct Touches {
    /// The pointers that are down, by id.
    down: Vec<(i32, Pixel)>,
    /// How far they have gone since the first came down.
    travel: f64,
}

pub const ZOOM_STEP: f64 = 1.6;
/// A pointer that travels further than this is dragging, not clicking.
const CLICK_TRAVEL: f64 = 5.0;

impl Gestures {
    pub fn new(surface: Surface, scene_size: Signal<(f64, f64)>) -> Self {
        let viewpoint = RwSignal::new(Viewpoint::FIT);
        let camera =
            Memo::new(move |_| Camera::new(scene_size.get(), surface.size.get(), viewpoint.get()));
        Self { camera, viewpoint, surface, touches: StoredValue::default() }
    }

    pub fn zoom(self, factor: f64) {
        self.steer(|camera| camera.zoomed(factor, camera.middle()));
    }

    pub fn steer(self, to: impl FnOnce(Camera) -> Viewpoint) {
        self.viewpoint.set(to(self.camera.get_untracked()));
    }

    pub fn press(self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        self.surface.capture(event);
        let mut touches = self.touches.write_value();
        if event.is_primary() {
            *touches = Touches::default();
        }
        touches.down.push((event.pointer_id(), pointer_position(self.surface, event)));
    }

    /// Whether this pointer is down, and so not hovering.
    pub fn drag(self, event: &PointerEvent) -> bool {
        let mut touches = self.touches.write_value();
        let Some(index) = touches.down.iter().position(|it| it.0 == event.pointer_id()) else {
            return false;
        };
        let to = pointer_position(self.surface, event);
        let from = std::mem::replace(&mut touches.down[index].1, to);
        touches.travel += distance(from, to);
        let fingers = touches.down.len() as f64;
        self.steer(|camera| camera.panned(((to.0 - from.0) / fingers, (to.1 - from.1) / fingers)));
        if touches.down.len() == 2 {
            let other = touches.down[1 - index].1;
            let factor = distance(to, other).max(1.0) / distance(from, other).max(1.0);
            self.steer(|camera| {
                camera.zoomed(factor, ((to.0 + other.0) / 2.0, (to.1 + other.1) / 2.0))
            });
        }
        true
    }

    /// Whether that ended a click.
    pub fn release(self, event: &PointerEvent) -> bool {
        let mut touches = self.touches.write_value();
        let was_alone = matches!(touches.down[..], [(id, _)] if id == event.pointer_id());
        touches.down.retain(|it| it.0 != event.pointer_id());
        was_alone && touches.travel < CLICK_TRAVEL
    }

    pub fn wheel(self, event: &WheelEvent) {
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 20.0 };
        let (across, down) = (event.delta_x() * unit, event.delta_y() * unit);
        if event.ctrl_key() || event.meta_key() {
            let factor = (-down.clamp(-40.0, 40.0) / 100.0).exp();
            self.steer(|camera| camera.zoomed(factor, pointer_position(self.surface, event)));
        } else if across.abs() > down.abs() && !self.camera.get_untracked().is_fitted() {
            self.steer(|camera| camera.panned((-across, 0.0)));
        } else {
            return;
        }
        event.prevent_default();
    }

    /// Whether the key was one of these gestures.
    pub fn key(self, event: &KeyboardEvent) -> bool {
        let pan = |across: f64, down: f64| self.steer(|it| it.panned((across * 60.0, down * 60.0)));
        match (event.key().as_str(), event.shift_key()) {
            ("+" | "=", _) => self.zoom(ZOOM_STEP),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP),
            ("0", _) => self.viewpoint.set(Viewpoint::FIT),
            ("ArrowLeft", true) => pan(1.0, 0.0),
            ("ArrowRight", true) => pan(-1.0, 0.0),
            ("ArrowUp", true) => pan(0.0, 1.0),
            ("ArrowDown", true) => pan(0.0, -1.0),
            _ => return false,
        }
        true
    }
}
