//! Hands the reader a file.

use js_sys::Array;
use leptos::prelude::*;
use protocol::Text;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlCanvasElement};

use crate::engine::attachments::attachment_of;

/// Offers the text as a download.
pub fn save_file(name: &str, text: &str) -> Result<(), JsValue> {
    save_blob(name, &Blob::new_with_str_sequence(&Array::of1(&text.into()))?)
}

/// Likewise for a text that may be attached.
pub fn save_text(name: &str, text: &Text) -> Result<(), JsValue> {
    match attachment_of(text) {
        Some(whole) => save_blob(name, &whole),
        None => save_file(name, &text.content),
    }
}

/// Offers the canvas as a PNG file, once the browser has encoded it.
pub fn save_canvas(name: &str, canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
    let name = name.to_owned();
    let save = Closure::once_into_js(move |blob: Option<Blob>| {
        if let Some(blob) = blob {
            _ = save_blob(&name, &blob);
        }
    });
    canvas.to_blob(save.unchecked_ref())
}

/// A canvas that is not on the page, to draw a picture for [`save_canvas`].
pub fn blank_canvas(width: u32, height: u32) -> Option<HtmlCanvasElement> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    Some(canvas)
}

/// `Amdahl’s law` becomes `amdahls-law.svg`.
pub fn file_name(title: &str, extension: &str) -> String {
    const MOST_WORDS: usize = 8;
    let title = title.replace(['’', '\''], "").to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let stem = words.take(MOST_WORDS).collect::<Vec<_>>().join("-");
    format!("{}.{extension}", if stem.is_empty() { "spanlab" } else { &stem })
}

fn save_blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let address = web_sys::Url::create_object_url_with_blob(blob)?;
    let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    let release = move || _ = web_sys::Url::revoke_object_url(&address);
    set_timeout(release, std::time::Duration::from_secs(60));
    Ok(())
}
