//! What the example picker offers: the lessons' examples, and a place for the reader's own program.

use leptos::prelude::*;
use models::graph::CostModel;
use models::graph::topic::TOPIC as GRAPHS;
use protocol::{Program, SourceFile};

use super::drafts::Drafts;
use super::state::{Draft, LabState};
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
    /// What a link brought, if this is its entry.
    visit: Option<StoredValue<LabState>>,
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
    visit: None,
};

/// It is offered only while it is open, and its program comes with the link.
pub const VISITOR: Entry = Entry {
    id: "link",
    title: "From a link",
    summary: "Edits stay in this address: bookmark it, or save the file.",
    things_to_try: &[
        "Change anything you like. The address keeps your changes, so bookmark it to come back to them.",
    ],
    source: "",
    ..OWN_PROGRAM
};

impl Entry {
    pub fn find(id: &str) -> Option<Entry> {
        Entry::all().find(|entry| entry.id == id)
    }

    pub fn visiting(state: LabState) -> Entry {
        Entry { visit: Some(StoredValue::new(state)), ..VISITOR }
    }

    pub fn is_visitor(&self) -> bool {
        self.visit.is_some()
    }

    pub fn visiting_state(&self) -> Option<LabState> {
        self.visit?.try_get_value()
    }

    pub fn original(&self) -> Draft {
        let file = SourceFile { name: self.file_name.into(), text: self.source.into() };
        self.visiting_state().map_or(Draft { files: vec![file], ..Draft::default() }, |it| it.draft)
    }

    /// With the reader's edits, at the size that is drawn.
    pub fn program(&self) -> Program {
        LabState::new(self, Drafts::new(*self).load()).program()
    }

    pub fn all() -> impl Iterator<Item = Entry> {
        let examples = lessons::examples().iter().map(|example| Entry {
            id: example.id,
            title: example.title,
            summary: example.summary,
            things_to_try: example.things_to_try,
            workers: example.workers,
            cost: example.cost,
            file_name: example.file_name,
            source: example.source,
            visit: None,
        });
        examples.chain([OWN_PROGRAM])
    }
}

#[component]
pub fn ExamplePicker(entry: Signal<Entry>) -> impl IntoView {
    let option = move |Entry { id, title, .. }| {
        view! { <option value=id prop:selected=move || entry.get().id == id>{title}</option> }
    };
    let open = move |event| match event_target_value(&event) {
        id if id == GRAPHS.id => Route::topic(GRAPHS.id).visit(),
        id => Route::lab(&id).visit(),
    };
    view! {
        <div class="picker">
            <h1 class="visually-hidden">"Lab: " {move || entry.get().title}</h1>
            <select aria-label="Example" on:change=open>
                {Entry::all().map(option).collect_view()}
                <option value=GRAPHS.id>"Your own task graph"</option>
                {move || entry.get().is_visitor().then(|| option(VISITOR))}
            </select>
            <p class="hint">{move || entry.get().summary}</p>
        </div>
    }
    .into_any()
}
