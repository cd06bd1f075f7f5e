//! Files that are dropped on the page.

use leptos::ev;
use leptos::prelude::*;
use web_sys::{DragEvent, FileList};

/// Takes a drop anywhere, since one that missed would make the browser leave the page.
/// Answers whether files are being dragged over it.
pub fn accept_drops(open: impl Fn(Option<FileList>) + 'static) -> Signal<bool> {
    let is_dragging = RwSignal::new(false);
    let over = window_event_listener(ev::dragover, move |event| is_dragging.set(claim(&event)));
    let leave = window_event_listener(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            is_dragging.set(false);
        }
    });
    let drop = window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        if claim(&event) {
            open(event.data_transfer().and_then(|transfer| transfer.files()));
        }
    });
    on_cleanup(move || [over, leave, drop].into_iter().for_each(WindowListenerHandle::remove));
    is_dragging.into()
}

/// Takes a drag of files from the browser, and leaves it a drag of text.
fn claim(event: &DragEvent) -> bool {
    let has_files = event.data_transfer().is_some_and(|it| it.types().includes(&"Files".into(), 0));
    if has_files {
        event.prevent_default();
    }
    has_files
}
