//! The source editor. Its script is fetched when one is first shown.

mod binding;

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::widgets::next_turn;
use binding::{CodeMirror, load_script, to_script};

#[derive(Clone, PartialEq)]
pub struct Document {
    /// Each key has its own undo history.
    pub key: String,
    pub text: String,
}

/// What is drawn over the text. Lines count from 1.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// `None` while they are being worked out. The old ones then move along with the text.
    pub problems: Signal<Option<Vec<Problem>>>,
    pub running: Signal<Vec<RunningLine>>,
    pub selected: Signal<Vec<u32>>,
    pub notes: Signal<Vec<LineNote>>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    /// Offsets in UTF-16 code units.
    pub from: u32,
    pub to: u32,
    /// "error" or "warning".
    pub severity: &'static str,
    pub message: String,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct RunningLine {
    /// Where the strands begin that end on `line`.
    pub from: u32,
    pub line: u32,
    pub workers: Vec<u32>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct LineNote {
    pub line: u32,
    pub text: String,
}

/// A line's shares of the work and of the span, from 0 to 1.
#[derive(Clone, PartialEq, Serialize)]
pub struct LineBars {
    pub line: u32,
    pub work: f64,
    pub span: f64,
}

#[component]
pub fn Editor(
    document: Memo<Document>,
    #[prop(optional)] marks: Marks,
    /// Setting a line and column moves the cursor and the focus there.
    #[prop(optional)]
    jump: RwSignal<Option<(u32, u32)>>,
    #[prop(default = Callback::new(|_| {}))] on_edit: Callback<String>,
    /// The cursor's line, while the editor has the focus.
    #[prop(default = Callback::new(|_| {}))]
    on_cursor: Callback<Option<u32>>,
    #[prop(optional)] read_only: bool,
    /// Opens scrolled to the first Cilk keyword, for an editor too small to show the whole program.
    #[prop(optional)]
    skips_preamble: bool,
    /// Drawn in the gutter.
    #[prop(optional)]
    bars: Signal<Vec<LineBars>>,
    /// The line under the pointer, or else the cursor's.
    #[prop(optional)]
    on_point: Option<Callback<Option<u32>>>,
) -> impl IntoView {
    let parent = NodeRef::<html::Div>::new();
    let editor = RwSignal::new_local(None::<CodeMirror>);
    let failed = RwSignal::new(false);

    spawn_local(async move {
        let Some(script) = load_script().await else {
            failed.try_set(true);
            return;
        };
        // Reading the script has taken long enough.
        next_turn().await;
        let Some(parent) = parent.try_get_untracked().flatten() else { return };
        let on_edit = Closure::<dyn Fn(String)>::new(move |text| _ = on_edit.try_run(text));
        let created = script.create_editor(
            &parent,
            on_edit.into_js_value(),
            line_listener(on_cursor),
            read_only,
        );
        if let Document { key, text } = document.get_untracked()
            && let Some((line, _)) =
                (1..).zip(text.lines()).find(|(_, line)| line.contains("cilk_"))
            && skips_preamble
        {
            created.show(&key, &text);
            created.reveal(line);
        }
        if let Some(on_point) = on_point {
            created.follow_pointer(line_listener(on_point));
        }
        editor.set(Some(created));
    });
    on_cleanup(move || {
        if let Some(editor) = editor.try_get_untracked().flatten() {
            editor.destroy();
        }
    });
    keep_up_to_date(editor, document, marks, bars, jump);

    let failure = "The editor could not be loaded. Check the connection, and reload the page. Your draft is safe.";
    view! {
        <div class="editor" node_ref=parent>
            {move || failed.get().then(|| view! { <div class="notice danger" role="alert"><p>{failure}</p></div> })}
        </div>
    }
    .into_any()
}

/// The script gives 0 for no line.
fn line_listener(callback: Callback<Option<u32>>) -> JsValue {
    let listen = move |line: u32| _ = callback.try_run((line > 0).then_some(line));
    Closure::<dyn Fn(u32)>::new(listen).into_js_value()
}

fn keep_up_to_date(
    editor: RwSignal<Option<CodeMirror>, LocalStorage>,
    document: Memo<Document>,
    marks: Marks,
    bars: Signal<Vec<LineBars>>,
    jump: RwSignal<Option<(u32, u32)>>,
) {
    // Effects run in no set order, and marks must never reach the editor before their text does.
    let shown = RwSignal::new_local(None::<CodeMirror>);
    Effect::new(move || {
        if let Some(editor) = editor.get() {
            let Document { key, text } = document.get();
            editor.show(&key, &text);
            shown.set(Some(editor));
        }
    });
    let apply = move |update: Box<dyn Fn(&CodeMirror)>| {
        Effect::new(move || {
            if let Some(editor) = shown.get() {
                update(&editor);
            }
        });
    };
    apply(Box::new(move |editor| editor.mark_running(to_script(&marks.running.get()))));
    apply(Box::new(move |editor| editor.mark_selected(to_script(&marks.selected.get()))));
    apply(Box::new(move |editor| editor.annotate(to_script(&marks.notes.get()))));
    apply(Box::new(move |editor| editor.show_bars(to_script(&bars.get()))));
    apply(Box::new(move |editor| {
        if let Some(problems) = marks.problems.get() {
            editor.mark_problems(to_script(&problems));
        }
    }));
    apply(Box::new(move |editor| {
        if let Some((line, column)) = jump.get() {
            editor.move_cursor_to(line, column);
            jump.set(None);
        }
    }));
}
