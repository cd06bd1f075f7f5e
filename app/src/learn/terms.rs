//! Glossary terms that explain themselves in place.
//!
//! The terms are buttons in rendered markup, so one card serves them all, by listening on the
//! window. A mouse opens it by pointing, a finger by tapping, and a keyboard by arriving.

use leptos::ev;
use leptos::prelude::*;
use protocol::course::Term;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

const CARD_ID: &str = "term-card";
const CARD_WIDTH: f64 = 340.0;
const MARGIN: f64 = 12.0;

#[component]
pub fn TermCard(terms: Vec<Term>) -> impl IntoView {
    let open = RwSignal::new_local(None::<Element>);
    let show = move |term: Option<Element>| {
        let before = open.get_untracked();
        if before != term {
            before.inspect(|before| _ = before.remove_attribute("aria-describedby"));
            term.as_ref().inspect(|term| _ = term.set_attribute("aria-describedby", CARD_ID));
            open.set(term);
        }
    };
    // The card stays while it is itself pointed at, so that it can be magnified or copied.
    let follow = move |event: &Event| {
        if closest(event, ".term-card").is_none() {
            show(closest(event, ".term"));
        }
    };
    let listeners = [
        window_event_listener(ev::pointermove, move |event| {
            if event.pointer_type() == "mouse" {
                follow(&event);
            }
        }),
        window_event_listener(ev::pointerdown, move |event| {
            if closest(&event, ".term").is_none() {
                follow(&event);
            }
        }),
        window_event_listener(ev::click, move |event| follow(&event)),
        window_event_listener(ev::focusin, move |event| follow(&event)),
        window_event_listener(ev::resize, move |_| open.notify()),
        window_event_listener(ev::keydown, move |event| {
            if event.key() == "Escape" {
                show(None);
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));

    let card = move || {
        let button = open.get()?;
        let id = button.get_attribute("data-term")?;
        let term = terms.iter().find(|term| term.id == id)?;
        Some(view! {
            <div class="term-card" id=CARD_ID role="tooltip" style=place_beside(&button)>
                <p><b>{term.name.clone()}</b> <span inner_html=term.definition.0.clone() /></p>
            </div>
        })
    };
    card.into_any()
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// In the chapter's coordinates: below the term, unless that is low in the window.
fn place_beside(term: &Element) -> Option<String> {
    let (bounds, page) = (term.get_bounding_client_rect(), document().document_element()?);
    let (page_width, page_height) = (f64::from(page.client_width()), page.client_height());
    let width = CARD_WIDTH.min(page_width - 2.0 * MARGIN);
    let centred = bounds.left() + (bounds.width() - width) / 2.0;
    let left = centred.min(page_width - MARGIN - width).max(MARGIN);
    let is_low = bounds.bottom() > 0.65 * f64::from(page_height);
    let (edge, shift) = if is_low { (bounds.top(), "-100%") } else { (bounds.bottom(), "0") };
    let origin = term.closest(".chapter").ok()??.get_bounding_client_rect();
    let (left, top) = (left - origin.left(), edge - origin.top());
    Some(format!("width:{width}px;left:{left}px;top:{top}px;translate:0 {shift}"))
}
