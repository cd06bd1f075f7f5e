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

/// Lines that most programs have, and that say nothing of which one this is.
const COMMON_STARTS: [&str; 4] = ["#include", "#pragma", "int main", "wsp_getworkspan"];

pub const OWN_PROGRAM: Entry = Entry {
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

    /// Whether so little of this example is left in `files` that they are another program.
    pub fn is_replaced_by(&self, files: &[SourceFile]) -> bool {
        let is_distinctive = |line: &&str| {
            line.len() > 12 && !COMMON_STARTS.iter().any(|start| line.starts_with(start))
        };
        let lines = || self.source.lines().map(str::trim).filter(is_distinctive);
        let is_kept = |line: &&str| files.iter().any(|file| file.text.contains(line));
        self.id != OWN_PROGRAM.id && 4 * lines().filter(is_kept).count() < lines().count()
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
pub fn ExamplePicker(entry: Signal<Entry>, is_replaced: RwSignal<bool>) -> impl IntoView {
    let title_of = move |Entry { id, title, .. }| match entry.get().id == id && is_replaced.get() {
        true => "Your draft",
        false => title,
    };
    let option = move |listed: Entry| {
        let is_open = move || entry.get().id == listed.id;
        view! { <option value=listed.id prop:selected=is_open>{move || title_of(listed)}</option> }
    };
    let summary = move || match is_replaced.get() {
        true => format!("It has taken the place of “{}”.", entry.get().title),
        false => entry.get().summary.to_string(),
    };
    let open = move |event| match event_target_value(&event) {
        id if id == GRAPHS.id => Route::topic(GRAPHS.id).visit(),
        id => Route::lab(&id).visit(),
    };
    view! {
        <div class="picker">
            <h1 class="visually-hidden">"Lab: " {move || title_of(entry.get())}</h1>
            <select aria-label="Example" on:change=open>
                {Entry::all().map(option).collect_view()}
                <option value=GRAPHS.id>"Your own task graph"</option>
                {move || entry.get().is_visitor().then(|| option(VISITOR))}
            </select>
            <p class="hint">{summary}</p>
        </div>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_replaced_by_another_program_and_not_by_an_edit() {
        let fib = Entry::find("fib").unwrap();
        for other in Entry::all() {
            assert_eq!(
                fib.is_replaced_by(&other.original().files),
                other.id != "fib",
                "{}",
                other.id
            );
        }
        let mut edited = fib.original();
        edited.files[0].text = fib.source.replace("cilk_spawn ", "").replace("n < 2", "n < 9");
        assert!(!fib.is_replaced_by(&edited.files));
        assert!(!OWN_PROGRAM.is_replaced_by(&edited.files));
    }
}
