//! Whether an element can be seen, and sparing the work on one that cannot.

use std::time::Duration;

use js_sys::{Array, Object, Reflect};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserverEntry, ResizeObserver};

/// Longer than the gaps between the moves of a drag.
const REST: Duration = Duration::from_millis(250);

/// Whether the element is within `margin`, a CSS length, of the viewport.
pub fn track_nearness(element: NodeRef<Div>, margin: &'static str) -> Signal<bool> {
    let is_near = RwSignal::new(false);
    Effect::new(move || {
        let Some(element) = element.get() else { return };
        let notice = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            let latest = entries.at(-1).unchecked_into::<IntersectionObserverEntry>();
            is_near.try_set(latest.is_intersecting());
        });
        let options = Object::new();
        let _ = Reflect::set(&options, &"rootMargin".into(), &format!("{margin} 0px").into());
        let observer = IntersectionObserver::new(&notice.into_js_value(), &options);
        observer.observe(&element);
        let observer = StoredValue::new_local(observer);
        on_cleanup(move || _ = observer.try_with_value(IntersectionObserver::disconnect));
    });
    is_near.into()
}

pub fn on_resize(element: NodeRef<Div>, action: impl Fn() + Copy + 'static) {
    Effect::new(move || {
        let action = Closure::<dyn Fn()>::new(action).into_js_value();
        if let (Some(element), Ok(observer)) =
            (element.get(), ResizeObserver::new(action.unchecked_ref()))
        {
            observer.observe(&element);
            let observer = StoredValue::new_local(observer);
            on_cleanup(move || _ = observer.try_with_value(ResizeObserver::disconnect));
        }
    });
}

/// Follows `value` at once while the element is in view, and otherwise once it has stopped changing.
pub fn unhurried_out_of_sight<T: Clone + PartialEq + Send + Sync + 'static>(
    element: NodeRef<Div>,
    value: Memo<T>,
) -> Memo<T> {
    let (is_in_view, rested) = (track_nearness(element, "0px"), Trigger::new());
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        value.with(|_| ());
        if let Some(timer) = timer.flatten() {
            timer.clear();
        }
        set_timeout_with_handle(move || rested.notify(), REST).ok()
    });
    Memo::new(move |_| {
        rested.track();
        if is_in_view.get() { value.get() } else { value.get_untracked() }
    })
}

#[wasm_bindgen]
extern "C" {
    type IntersectionObserver;

    #[wasm_bindgen(constructor)]
    fn new(callback: &JsValue, options: &Object) -> IntersectionObserver;

    #[wasm_bindgen(method)]
    fn observe(this: &IntersectionObserver, element: &Element);

    #[wasm_bindgen(method)]
    fn disconnect(this: &IntersectionObserver);
}
