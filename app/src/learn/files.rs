//! Fetches the files that the build makes of the course.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use crate::engine::asset_url;
use crate::lazy::{loading, unavailable};

/// `None` while it is on its way.
pub type Fetched<T> = RwSignal<Option<Result<Arc<T>, Unavailable>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unavailable;

pub fn fetch<T: DeserializeOwned + Send + Sync + 'static>(path: &str) -> Fetched<T> {
    let fetched = RwSignal::new(None);
    let url = asset_url(path);
    spawn_local(async move {
        let decoded = download(&url).await.ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
        fetched.try_set(Some(decoded.map(Arc::new).ok_or(Unavailable)));
    });
    fetched
}

/// Shows `content` once the file has come.
pub fn when_fetched<T: Send + Sync + 'static>(
    fetched: Fetched<T>,
    content: impl Fn(Arc<T>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let shown = move || match fetched.get() {
        None => loading(),
        Some(Ok(file)) => untrack(|| content(file)),
        Some(Err(Unavailable)) => unavailable(),
    };
    shown.into_any()
}

async fn download(url: &str) -> Result<Vec<u8>, JsValue> {
    let response: web_sys::Response =
        JsFuture::from(window().fetch_with_str(url)).await?.unchecked_into();
    if !response.ok() {
        return Err(response.status().into());
    }
    let buffer = JsFuture::from(response.array_buffer()?).await?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}
