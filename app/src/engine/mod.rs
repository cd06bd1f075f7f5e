//! The page's side of the engine, which runs in workers.

mod analysis;
pub mod attachments;
pub mod runner;

use std::cell::RefCell;

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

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

/// Loads a bundled script on demand. `None` if it could not be fetched; a later call tries again.
pub async fn import_script(name: &'static str) -> Option<JsValue> {
    // A browser remembers that an address failed, until a reload. A fragment makes it a new one.
    let failures = FAILED_SCRIPTS.with_borrow(|all| all.iter().filter(|&&it| it == name).count());
    let fragment = if failures == 0 { String::new() } else { format!("#{failures}") };
    let script = JsFuture::from(import_module(&(asset_url(name) + &fragment))).await.ok();
    if script.is_none() {
        FAILED_SCRIPTS.with_borrow_mut(|all| all.push(name));
    }
    script
}

thread_local! {
    static FAILED_SCRIPTS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_module(url: &str) -> js_sys::Promise;
}
