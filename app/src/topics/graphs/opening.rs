//! Graphs that arrive whole: from a file, or from the clipboard.

use formats::graph::{MOST_BYTES, format_of};
use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::Text;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, Element, Event, File, FileList};

use super::document::Document;
use crate::engine::attachments::attach_if_long;
use crate::reader_files::text_of;

pub fn open_files(document: Document, files: Option<FileList>) {
    let Some((file, count)) = files.and_then(|files| Some((files.get(0)?, files.length()))) else {
        return;
    };
    spawn_local(async move {
        let text =
            if count > 1 { Err("Open one graph at a time.".into()) } else { read(&file).await };
        match text {
            _ if document.problem.is_disposed() => {}
            Ok(text) => document.open(text),
            Err(reason) => document.problem.set(Some(format!("Nothing was opened. {reason}"))),
        }
    });
}

/// A whole graph takes the old one's place, wherever on the page it is pasted.
pub fn accept_pastes(document: Document) {
    let listener = window_event_listener_untyped("paste", move |event| _ = paste(document, &event));
    on_cleanup(move || listener.remove());
}

async fn read(file: &File) -> Result<Text, String> {
    let name = file.name();
    if file.size() > MOST_BYTES as f64 {
        return Err(format!("{name} is larger than the limit of 64 MiB."));
    }
    let text = text_of(file, Text::LONGEST_EDITED)
        .await
        .ok_or_else(|| format!("{name} could not be read."))?;
    if text.content.contains('\0') {
        return Err(format!("{name} is not text."));
    }
    Ok(text)
}

fn paste(document: Document, event: &Event) -> Option<()> {
    let target: Element = event.target()?.dyn_into().ok()?;
    if target.closest("input, dialog").ok()?.is_some() {
        return None;
    }
    let clipboard: DataTransfer =
        Reflect::get(event, &"clipboardData".into()).ok()?.unchecked_into();
    let text = clipboard.get_data("text/plain").ok()?;
    let is_whole = text.len() > Text::LONGEST_EDITED
        || format_of(&text).is_some_and(|format| format.is_whole(&text));
    let is_in_text_box = target.closest("textarea").ok()?.is_some();
    if is_whole || !(is_in_text_box || text.is_empty()) {
        event.prevent_default();
        document.open(attach_if_long(&text));
    }
    Some(())
}
