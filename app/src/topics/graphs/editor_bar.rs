//! The editor's buttons and fields, and the line that says what to do next.

use leptos::prelude::*;
use models::StrandId;
use models::graph::CostModel;
use protocol::graph_file::Edit;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::editor::{Editor, Tool};
use super::runs::Runs;
use crate::widgets::{Glyph, Icon};

pub fn bar(editor: Editor, runs: Runs) -> AnyView {
    let has_task = Signal::derive(move || editor.selected.read().is_some());
    let name = Signal::derive(move || Some(editor.selected.get()?.1.description));
    let cost = Signal::derive(move || {
        let (_, node) =
            editor.selected.get().filter(|_| runs.setup.read().cost != CostModel::Unit)?;
        Some(runs.playback.scene().get()?.unit.text(node.cost))
    });
    let tool = move |label: &'static str, tool: Tool| {
        let is_chosen = move || editor.tool.get() == tool;
        let choose = move |_| {
            if has_task.get_untracked() {
                editor.refusal.set(None);
                editor.tool.set(if untrack(is_chosen) { Tool::Select } else { tool });
            }
        };
        view! {
            <button class="button small" aria-pressed=move || is_chosen().to_string() aria-disabled=move || (!has_task.get()).to_string() on:click=choose>
                {label}
            </button>
        }
    };
    let can_undo = Signal::derive(move || editor.document.can_undo());
    let can_redo = Signal::derive(move || editor.document.can_redo());
    view! {
        <div class="graphs-editor" role="group" aria-label="Edit the graph">
            {button(editor, "Add task", Some(Glyph::Plus), Signal::stored(true), Editor::add_task)}
            {field(editor, "Name", name, Edit::Rename)}
            {field(editor, "Cost", cost, Edit::SetCost)}
            {tool("Add edge", Tool::AddEdge)}
            {tool("Remove edge", Tool::RemoveEdge)}
            {button(editor, "Delete", None, has_task, Editor::remove_task)}
            <span class="graphs-history">
                {button(editor, "Undo", Some(Glyph::Undo), can_undo, Editor::undo)}
                {button(editor, "Redo", None, can_redo, Editor::redo)}
            </span>
        </div>
        <p class="graphs-advice" class:refused=move || editor.refusal.read().is_some() role="status" data-testid="editor-advice">
            {move || editor.refusal.get().unwrap_or_else(|| advice(editor.tool.get(), name.get()))}
        </p>
    }
    .into_any()
}

/// Fields keep their own keys.
pub fn obey_key(editor: Editor, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    if target.is_none_or(|target| target.tag_name() == "INPUT") {
        return;
    }
    let has_control = event.ctrl_key() || event.meta_key();
    match (event.key().to_ascii_lowercase().as_str(), has_control) {
        ("z", true) if !event.shift_key() => editor.undo(),
        ("z" | "y", true) => editor.redo(),
        ("delete" | "backspace", false) => editor.remove_task(),
        ("n", false) => editor.add_task(),
        ("e", false) if editor.task().is_some() => editor.tool.set(Tool::AddEdge),
        ("escape", false) => return editor.select(None),
        _ => return,
    }
    event.prevent_default();
}

fn advice(tool: Tool, selected: Option<String>) -> String {
    match (tool, selected) {
        (_, None) => "Try this. Pick a task and change its cost. Which ones move the span?".into(),
        (Tool::Select, Some(name)) => format!("A task that you add now will wait for {name}."),
        (Tool::AddEdge, Some(name)) => format!("Pick the task that is to wait for {name}."),
        (Tool::RemoveEdge, Some(name)) => format!("Pick the task at the other end from {name}."),
    }
}

/// It is never `disabled`, which would drop the keyboard's focus.
fn button(
    editor: Editor,
    label: &'static str,
    glyph: Option<Glyph>,
    is_enabled: Signal<bool>,
    action: fn(Editor),
) -> AnyView {
    let press = move |_| _ = is_enabled.get_untracked().then(|| action(editor));
    view! {
        <button class="button small" aria-disabled=move || (!is_enabled.get()).to_string() on:click=press>
            {glyph.map(|glyph| view! { <Icon glyph /> })}
            {label}
        </button>
    }
    .into_any()
}

fn field(
    editor: Editor,
    label: &'static str,
    value: Signal<Option<String>>,
    edit: fn(StrandId, String) -> Edit,
) -> AnyView {
    // A new picture of the same task must not wipe what is being typed.
    let value = Memo::new(move |_| (editor.selected.get().map(|it| it.1.strand), value.get()));
    let field = NodeRef::<leptos::html::Input>::new();
    Effect::new(move || {
        let text = value.get().1.unwrap_or_default();
        field.get().inspect(|field| field.set_value(&text));
    });
    let change = move |event| {
        if let Some(task) = editor.task() {
            editor.apply(edit(task, event_target_value(&event)));
        }
    };
    view! {
        <label class="figure-menu" data-field=label>
            {label}
            <input type="text" autocomplete="off" enterkeyhint="done" disabled=move || value.read().1.is_none() node_ref=field on:change=change />
        </label>
    }
    .into_any()
}
