//! The class that `assets/scripts/editor.ts` exports, and the loading of that script.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::engine::import_script;

#[wasm_bindgen]
extern "C" {
    pub type Script;

    #[wasm_bindgen(method, js_name = createEditor)]
    pub fn create_editor(
        this: &Script,
        parent: &web_sys::HtmlElement,
        on_edit: JsValue,
        on_cursor: JsValue,
        read_only: bool,
    ) -> CodeMirror;

    #[derive(Clone)]
    pub type CodeMirror;

    #[wasm_bindgen(method)]
    pub fn show(this: &CodeMirror, key: &str, text: &str);

    #[wasm_bindgen(method, js_name = markProblems)]
    pub fn mark_problems(this: &CodeMirror, problems: JsValue);

    #[wasm_bindgen(method, js_name = markRunning)]
    pub fn mark_running(this: &CodeMirror, running: JsValue);

    #[wasm_bindgen(method, js_name = markSelected)]
    pub fn mark_selected(this: &CodeMirror, lines: JsValue);

    #[wasm_bindgen(method)]
    pub fn annotate(this: &CodeMirror, notes: JsValue);

    #[wasm_bindgen(method, js_name = showBars)]
    pub fn show_bars(this: &CodeMirror, bars: JsValue);

    #[wasm_bindgen(method, js_name = followPointer)]
    pub fn follow_pointer(this: &CodeMirror, on_point: JsValue);

    #[wasm_bindgen(method, js_name = moveCursorTo)]
    pub fn move_cursor_to(this: &CodeMirror, line: u32, column: u32);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &CodeMirror, line: u32);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeMirror);
}

pub async fn load_script() -> Option<Script> {
    import_script("editor.js").await.map(JsCast::unchecked_into)
}

pub fn to_script(value: &impl Serialize) -> JsValue {
    let json = serde_json::to_string(value).expect("marks are plain data");
    js_sys::JSON::parse(&json).expect("serde writes valid JSON")
}
