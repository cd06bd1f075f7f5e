//! Hands the reader a file.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// Offers the text as a download.
pub fn save_file(name: &str, text: &str) -> Result<(), JsValue> {
    let blob = web_sys::Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
    let address = web_sys::Url::create_object_url_with_blob(&blob)?;
    let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    let release = move || _ = web_sys::Url::revoke_object_url(&address);
    set_timeout(release, std::time::Duration::from_secs(60));
    Ok(())
}
