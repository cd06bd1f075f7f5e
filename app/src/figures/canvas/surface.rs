//! A canvas that follows the size of its box and the screen's pixel ratio.

use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{
    CanvasRenderingContext2d, EventTarget, HtmlCanvasElement, MouseEvent, PointerEvent,
    ResizeObserver,
};

#[derive(Clone, Copy)]
pub struct Surface {
    pub canvas: NodeRef<Canvas>,
    /// In CSS pixels, and zero while the canvas is hidden.
    pub size: Memo<(f64, f64)>,
    /// The canvas's CSS font size, so that a stylesheet can enlarge a figure's lettering.
    pub font_size: Memo<f64>,
    /// Fires on anything that spoils the drawing: a new size, a new ratio, a font arriving.
    stale: Trigger,
}

impl Surface {
    pub fn new() -> Self {
        let canvas = NodeRef::<Canvas>::new();
        let stale = Trigger::new();
        Effect::new(move |_| canvas.get().and_then(|canvas| Watch::start(&canvas, stale)));
        let size = Memo::new(move |_| {
            stale.track();
            let size = |canvas: HtmlCanvasElement| (canvas.client_width(), canvas.client_height());
            let (width, height) = canvas.get().map(size).unwrap_or_default();
            (f64::from(width), f64::from(height))
        });
        let font_size = Memo::new(move |_| {
            stale.track();
            canvas.get().and_then(|canvas| font_size_of(&canvas)).unwrap_or(12.0)
        });
        Self { canvas, size, font_size, stale }
    }

    /// Clears the canvas, and gives a context that counts in the canvas's own pixels, with the
    /// number of them to a CSS pixel: the screen's ratio, doubled if that is under `least_ratio`.
    /// An effect that calls this runs again whenever the drawing is spoilt.
    pub fn begin(&self, least_ratio: f64) -> Option<(CanvasRenderingContext2d, f64)> {
        self.stale.track();
        let canvas = self.canvas.get()?;
        let (width, height) = Some(self.size.get()).filter(|size| size.0 * size.1 > 0.0)?;
        let screen_ratio = window().device_pixel_ratio();
        let ratio = if screen_ratio < least_ratio { screen_ratio * 2.0 } else { screen_ratio };
        let (columns, rows) = ((width * ratio).round(), (height * ratio).round());
        if (canvas.width(), canvas.height()) != (columns as u32, rows as u32) {
            canvas.set_width(columns as u32);
            canvas.set_height(rows as u32);
        }
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.reset_transform().ok()?;
        context.clear_rect(0.0, 0.0, columns, rows);
        context.set_line_join("round");
        Some((context, ratio))
    }

    /// Keeps a pointer's events coming while it is dragged outside the canvas.
    pub fn capture(&self, event: &PointerEvent) {
        if let Some(canvas) = self.canvas.get_untracked() {
            _ = canvas.set_pointer_capture(event.pointer_id());
        }
    }

    pub fn has_captured(&self, event: &PointerEvent) -> bool {
        self.canvas.get_untracked().is_some_and(|it| it.has_pointer_capture(event.pointer_id()))
    }
}

/// Where the pointer is, from the top left corner of the surface.
pub fn pointer_position(surface: Surface, event: &MouseEvent) -> (f64, f64) {
    let Some(canvas) = surface.canvas.get_untracked() else { return (0.0, 0.0) };
    let bounds = canvas.get_bounding_client_rect();
    (f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top())
}

fn font_size_of(canvas: &HtmlCanvasElement) -> Option<f64> {
    let style = window().get_computed_style(canvas).ok()??;
    style.get_property_value("font-size").ok()?.strip_suffix("px")?.parse().ok()
}

/// The listeners behind `stale`. Dropping this removes them.
struct Watch {
    observer: ResizeObserver,
    listener: Closure<dyn Fn()>,
}

impl Watch {
    fn start(canvas: &HtmlCanvasElement, stale: Trigger) -> Option<Self> {
        let listener = Closure::<dyn Fn()>::new(move || stale.notify());
        let function = listener.as_ref().unchecked_ref();
        let observer = ResizeObserver::new(function).ok()?;
        observer.observe(canvas);
        for (target, event) in Self::events() {
            target.add_event_listener_with_callback(event, function).ok()?;
        }
        Some(Self { observer, listener })
    }

    fn events() -> [(EventTarget, &'static str); 2] {
        [(window().into(), "resize"), (document().fonts().into(), "loadingdone")]
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
        for (target, event) in Self::events() {
            let function = self.listener.as_ref().unchecked_ref();
            _ = target.remove_event_listener_with_callback(event, function);
        }
    }
}
