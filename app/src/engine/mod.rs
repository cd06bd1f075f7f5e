//! The page's side of the engine, which runs in workers.

mod analysis;
pub mod runner;

use leptos::prelude::{document, window};

pub use analysis::{Asker, EngineError, Status, generation, restart, status};

/// The absolute address of a bundled script or other asset, such as `editor.js`.
pub fn asset_url(name: &str) -> String {
    let tag = document().query_selector("meta[name=spanlab-assets]").ok().flatten();
    let folder = tag.and_then(|tag| tag.get_attribute("content")).unwrap_or_default();
    let page = document().base_uri().ok().flatten().unwrap_or_default();
    let relative = folder + name;
    web_sys::Url::new_with_base(&relative, &page).map_or(relative, |url| url.href())
}

/// Whether the page is cross-origin isolated, without which workers cannot share memory.
pub fn is_isolated() -> bool {
    window().get("crossOriginIsolated").is_some_and(|value| value.is_truthy())
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Loads a script on demand.
    #[wasm_bindgen(js_name = import)]
    pub fn import_module(url: &str) -> js_sys::Promise;
}
