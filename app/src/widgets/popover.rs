//! A button that opens a panel beneath itself. Escape, or a click or focus elsewhere, closes it.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;

use super::{Glyph, Icon};

#[component]
pub fn Popover(
    label: &'static str,
    glyph: Glyph,
    /// Shows the icon alone, and keeps the label as its name.
    #[prop(optional)]
    compact: bool,
    /// For a panel that closes itself.
    #[prop(optional)]
    open: RwSignal<bool>,
    children: Children,
) -> impl IntoView {
    let root = NodeRef::<html::Div>::new();
    let button = NodeRef::<html::Button>::new();

    let close_if_outside = move |event: &web_sys::Event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if root.get_untracked().is_some_and(|root| !root.contains(target.as_ref())) {
            open.set(false);
        }
    };
    let listeners = [
        window_event_listener(ev::pointerdown, move |event| close_if_outside(&event)),
        window_event_listener(ev::focusin, move |event| close_if_outside(&event)),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));

    let close_on_escape = move |event: ev::KeyboardEvent| {
        if let ("Escape", Some(button)) = (event.key().as_str(), button.get_untracked()) {
            open.set(false);
            let _ = button.focus();
        }
    };

    view! {
        <div class="popover" node_ref=root on:keydown=close_on_escape>
            <button
                class=if compact { "button quiet small square" } else { "button quiet" }
                title=compact.then_some(label)
                aria-label=compact.then_some(label)
                node_ref=button
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                <Icon glyph />
                {(!compact).then_some(label)}
            </button>
            <div class="popover-panel" hidden=move || !open.get()>{children()}</div>
        </div>
    }
    .into_any()
}
