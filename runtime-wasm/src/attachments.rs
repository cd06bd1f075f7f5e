//! Long texts, which cross between the page and the engine as blobs. See [`protocol::Text`].

use js_sys::{Array, ArrayBuffer, Uint8Array};
use protocol::Text;
use wasm_bindgen::prelude::*;

/// Remembers the last text that it read, since a slider asks about one text again and again.
#[derive(Default)]
pub struct AttachmentReader {
    last: Text,
}

impl AttachmentReader {
    /// Puts the whole of a text in the place of its start.
    pub fn fill_in(&mut self, text: Option<&mut Text>, blob: Option<Blob>) -> Result<(), JsError> {
        let Some(text) = text.filter(|text| text.attachment.is_some()) else { return Ok(()) };
        if self.last.attachment != text.attachment {
            self.last = Text::default();
            let content = blob.as_ref().and_then(read);
            let content = content.ok_or_else(|| JsError::new("a long text could not be read."))?;
            self.last = Text { content: content.into(), attachment: text.attachment };
        }
        *text = self.last.content.clone().into();
        Ok(())
    }
}

/// Takes a long text out of a reply.
pub fn detach(text: &mut Text) -> Option<Blob> {
    // A blob takes nothing from shared memory, so the bytes are copied out first.
    Some(Blob::new(&Array::of1(&Uint8Array::from(text.shorten()?.as_bytes()))))
}

fn read(blob: &Blob) -> Option<String> {
    let bytes = FileReaderSync::new().read_as_array_buffer(blob).ok()?;
    String::from_utf8(Uint8Array::new(&bytes).to_vec()).ok()
}

#[wasm_bindgen]
extern "C" {
    pub type Blob;

    #[wasm_bindgen(constructor)]
    fn new(parts: &Array) -> Blob;

    type FileReaderSync;

    #[wasm_bindgen(constructor)]
    fn new() -> FileReaderSync;

    #[wasm_bindgen(method, catch, js_name = readAsArrayBuffer)]
    fn read_as_array_buffer(this: &FileReaderSync, blob: &Blob) -> Result<ArrayBuffer, JsValue>;
}
