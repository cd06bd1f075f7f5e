//! What the example picker offers: the lessons' examples, and a place for the reader's own program.

use leptos::prelude::*;
use models::graph::CostModel;
use protocol::SourceFile;

use super::state::{Draft, LabState};
use super::visitor::handed_over;
use crate::route::Route;

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub things_to_try: &'static [&'static str],
    pub workers: u32,
    pub cost: CostModel,
    file_name: &'static str,
    source: &'static str,
}

const OWN_PROGRAM: Entry = Entry {
    id: "own",
    title: "Your own program",
    summary: "Write or paste any Cilk C program. It stays on this device.",
    things_to_try: &[
        "Paste a Cilk program over this one. It is compiled and drawn as you type.",
        "If it reads argv or standard input, give it some under More.",
        "Write “// slider 1..20 large 35” after a #define to get a slider, and a size for timing.",
    ],
    workers: 4,
    cost: CostModel::Operations,
    file_name: "main.c",
    source: include_str!("starter.c"),
};

/// It is offered only while it is open, and its program comes with the figure.
pub const VISITOR: Entry = Entry {
    id: "figure",
    title: "From the course",
    summary: "A copy of a figure. Your drafts are untouched, and edits here are not saved.",
    things_to_try: &["Change anything you like. The browser’s Back button returns to the chapter."],
    source: "",
    ..OWN_PROGRAM
};

impl Entry {
    pub fn find(id: &str) -> Option<Entry> {
        let visitor = (id == VISITOR.id && handed_over().is_some()).then_some(VISITOR);
        visitor.or_else(|| Entry::all().find(|entry| entry.id == id))
    }

    /// What a figure has handed over, if this is its entry.
    pub fn visiting_state(&self) -> Option<LabState> {
        (self.id == VISITOR.id).then(handed_over).flatten()
    }

    pub fn original(&self) -> Draft {
        let file = SourceFile { name: self.file_name.into(), text: self.source.into() };
        self.visiting_state().map_or(Draft { files: vec![file], ..Draft::default() }, |it| it.draft)
    }

    fn all() -> impl Iterator<Item = Entry> {
        let examples = lessons::examples().iter().map(|example| Entry {
            id: example.id,
            title: example.title,
            summary: example.summary,
            things_to_try: example.things_to_try,
            workers: example.workers,
            cost: example.cost,
            file_name: example.file_name,
            source: example.source,
        });
        examples.chain([OWN_PROGRAM])
    }
}

#[component]
pub fn ExamplePicker(entry: Signal<Entry>) -> impl IntoView {
    let option = move |Entry { id, title, .. }| {
        view! { <option value=id prop:selected=move || entry.get().id == id>{title}</option> }
    };
    let open = move |event| Route::lab(&event_target_value(&event)).visit();
    view! {
        <div class="picker">
            <h1 class="visually-hidden">"Lab: " {move || entry.get().title}</h1>
            <select aria-label="Example" on:change=open>
                {Entry::all().map(option).collect_view()}
                {move || (entry.get() == VISITOR).then(|| option(VISITOR))}
            </select>
            <p class="hint">{move || entry.get().summary}</p>
        </div>
    }
    .into_any()
}
