//! Reads, keeps and draws the reader's files, through `files.ts`.

use std::sync::Arc;

use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement};

use crate::engine::import_script;

pub async fn text_of(file: &Blob) -> Option<Arc<str>> {
    text_in(call("utf8Of", Array::of1(file)).await?)
}

/// Keeps a text that is too large for a [`crate::storage::Slot`]. Only the newest few stay.
pub async fn keep(key: &str, text: &str) -> Option<()> {
    call("keep", Array::of2(&key.into(), &Uint8Array::from(text.as_bytes()))).await.map(drop)
}

pub async fn recall(key: &str) -> Option<Arc<str>> {
    text_in(call("recall", Array::of1(&key.into())).await?)
}

pub async fn canvas_of(svg: &str) -> Option<HtmlCanvasElement> {
    call("canvasOf", Array::of1(&svg.into())).await?.dyn_into().ok()
}

async fn call(name: &str, arguments: Array) -> Option<JsValue> {
    let script = import_script("files.js").await?;
    let function: Function = Reflect::get(&script, &name.into()).ok()?.unchecked_into();
    let answer: Promise = function.apply(&JsValue::UNDEFINED, &arguments).ok()?.unchecked_into();
    JsFuture::from(answer).await.ok()
}

fn text_in(bytes: JsValue) -> Option<Arc<str>> {
    Some(str::from_utf8(&bytes.dyn_into::<Uint8Array>().ok()?.to_vec()).ok()?.into())
}
