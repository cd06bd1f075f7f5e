//! Reads, keeps and draws the reader's files, through `files.ts`.

use std::sync::Arc;

use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use protocol::Text;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement};

use crate::engine::attachments::{attach, attachment_of};
use crate::engine::import_script;

/// A text of more than `longest_whole` bytes stays outside the page, as an attachment.
pub async fn text_of(file: &Blob, longest_whole: usize) -> Option<Text> {
    let whole: Blob = call("utf8Of", Array::of1(file)).await?.unchecked_into();
    if whole.size() <= longest_whole as f64 {
        return Some(content_of(&whole).await?.into());
    }
    let start = whole.slice_with_i32_and_i32(0, Text::START as i32).ok()?;
    let mut text = content_of(&start).await?.into();
    attach(&mut text, whole);
    Some(text)
}

/// Keeps an attached text, for which a [`crate::storage::Slot`] is too small. Only the newest few stay.
pub async fn keep(key: &str, text: &Text) -> Option<()> {
    let whole = attachment_of(text)?;
    call("keep", Array::of2(&key.into(), &whole)).await.map(drop)
}

pub async fn recall(key: &str) -> Option<Text> {
    let kept: Blob = call("recall", Array::of1(&key.into())).await?.dyn_into().ok()?;
    text_of(&kept, Text::LONGEST_EDITED).await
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

/// It leaves out a letter that the end of a slice has split.
async fn content_of(utf8: &Blob) -> Option<Arc<str>> {
    let bytes = Uint8Array::new(&JsFuture::from(utf8.array_buffer()).await.ok()?).to_vec();
    Some(bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).into())
}
