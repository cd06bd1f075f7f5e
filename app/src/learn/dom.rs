//! The few things that the course asks of the browser directly.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

pub fn select_all(root: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = root.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.item(index)?.dyn_into().ok()).collect()
}

/// Scrolls no further than is needed to show the whole of it.
pub fn bring_into_view(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn focus_first(root: NodeRef<Div>, selector: &str) {
    let root = root.try_get_untracked().flatten();
    if let Some(first) = root.and_then(|root| select_all(&root, selector).into_iter().next()) {
        let _ = first.focus();
    }
}
