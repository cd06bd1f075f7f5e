//! The blobs that hold long texts, outside the page's memory. See [`protocol::Text`].

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};

use js_sys::{Array, Uint8Array};
use protocol::{Attachment, Text};
use web_sys::Blob;

/// `text` holds the start of `whole`. The blob is kept for as long as a copy of the text is.
pub fn attach(text: &mut Text, whole: Blob) {
    let id = LAST_ID.get() + 1;
    LAST_ID.set(id);
    text.attachment = Some(Attachment { id, bytes: whole.size() as u32 });
    HELD.with_borrow_mut(|held| {
        held.retain(|it| it.start.strong_count() > 0);
        held.push(Held { id, start: Arc::downgrade(&text.content), whole });
    });
}

/// For a text that is in the page already, such as a paste. A long one is moved out.
pub fn attach_if_long(content: &str) -> Text {
    let mut text = Text::from(content);
    let Some(whole) = text.shorten() else { return text };
    match Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(whole.as_bytes()))) {
        Ok(blob) => attach(&mut text, blob),
        Err(_) => text.content = whole,
    }
    text
}

/// `None` for a text that is whole.
pub fn attachment_of(text: &Text) -> Option<Blob> {
    let id = text.attachment?.id;
    HELD.with_borrow(|held| Some(held.iter().find(|it| it.id == id)?.whole.clone()))
}

struct Held {
    id: u32,
    start: Weak<str>,
    whole: Blob,
}

thread_local! {
    static HELD: RefCell<Vec<Held>> = const { RefCell::new(Vec::new()) };
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}
