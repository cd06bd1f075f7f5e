//! Light or dark: the system's choice, until the reader makes their own.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::MediaQueryList;

use crate::storage::Slot;

#[derive(Clone, Copy)]
pub struct Theme {
    scheme: RwSignal<Scheme>,
    /// Set while the reader's choice differs from the system's.
    chosen: StoredValue<Option<Scheme>>,
}

pub fn provide_theme() {
    let chosen = slot().load().ok().flatten();
    let theme = Theme { scheme: RwSignal::new(Scheme::Light), chosen: StoredValue::new(chosen) };
    theme.apply();
    if let Some(query) = media_query(PREFERS_DARK) {
        let follow_system = Closure::<dyn Fn()>::new(move || theme.apply()).into_js_value();
        query.set_onchange(Some(follow_system.unchecked_ref()));
    }
    provide_context(theme);
}

pub fn use_theme() -> Theme {
    expect_context()
}

pub fn prefers_reduced_motion() -> bool {
    media_query("(prefers-reduced-motion: reduce)").is_some_and(|query| query.matches())
}

impl Theme {
    /// A tracked read. The page's colours have already changed when it notifies.
    pub fn is_dark(self) -> bool {
        self.scheme.get() == Scheme::Dark
    }

    pub fn toggle(self) {
        let next = match self.scheme.get_untracked() {
            Scheme::Light => Scheme::Dark,
            Scheme::Dark => Scheme::Light,
        };
        let chosen = (next != system_scheme()).then_some(next);
        self.chosen.set_value(chosen);
        // Without storage the choice still holds for this visit, which needs no notice.
        let _ = chosen.map_or_else(|| slot().clear(), |scheme| slot().save(&scheme));
        self.apply();
    }

    fn apply(self) {
        let scheme = self.chosen.get_value().unwrap_or_else(system_scheme);
        if let Some(root) = document().document_element() {
            let name = if scheme == Scheme::Dark { "dark" } else { "light" };
            let _ = root.set_attribute("data-theme", name);
        }
        self.scheme.set(scheme);
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scheme {
    Light,
    Dark,
}

const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

/// `index.html` reads this too, so that the first paint is already in the right colours.
fn slot() -> Slot {
    Slot::new("theme", 1)
}

fn system_scheme() -> Scheme {
    let dark = media_query(PREFERS_DARK).is_some_and(|query| query.matches());
    if dark { Scheme::Dark } else { Scheme::Light }
}

fn media_query(query: &str) -> Option<MediaQueryList> {
    window().match_media(query).ok().flatten()
}
