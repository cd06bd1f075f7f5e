//! The card that holds the graph's text, and says what was made of it.

use std::fmt::Write;

use charts::number;
use leptos::prelude::*;

use super::document::Document;
use super::opening::{accept_pastes, open_files};
use super::runs::Runs;
use crate::engine::attachments::attach_if_long;
use crate::widgets::{FilePicker, Glyph, Icon, accept_drops};

const BLANK: &str = "digraph {\n  A [cost=1]\n}\n";
const NUMBERS_PER_BLOCK: usize = 200;

pub fn source(document: Document, runs: Runs) -> AnyView {
    accept_pastes(document);
    let is_dragging = accept_drops(move |files| open_files(document, files));
    let picker = FilePicker::new("");
    view! {
        <section class="card graphs-source" aria-label="Source">
            <header class="panel-header">
                <h2>"DOT, Mermaid, STG or WfCommons"</h2>
                <div>
                    <button class="button quiet small" on:click=move |_| document.open(BLANK.into())>
                        <Icon glyph=Glyph::Plus />"New"
                    </button>
                    <button class="button quiet small" title="Open a file, or drop one on the page" on:click=move |_| picker.show()>
                        <Icon glyph=Glyph::Folder />"Open"
                    </button>
                </div>
                {picker.input("file-picker", move |files| open_files(document, files))}
            </header>
            {text_box(document)}
            {account(document, runs)}
            <div class="drop-zone" hidden=move || !is_dragging.get()>"Drop a task graph to open it"</div>
        </section>
    }
    .into_any()
}

/// It is as large as its text and scrolls with its line numbers, which messages refer to.
fn text_box(document: Document) -> AnyView {
    let is_long = Memo::new(move |_| long_size(document).is_some());
    let shown = Memo::new(move |_| match document.text.get() {
        Some(text) if is_long.get() => format!("{}…", text.content),
        text => text.map(|text| text.content.to_string()).unwrap_or_default(),
    });
    let rows = Memo::new(move |_| shown.read().split('\n').count());
    let columns = move || shown.read().lines().map(str::len).max().unwrap_or(0).clamp(20, 1000) + 2;
    // In blocks, so that the browser lays out only those in view.
    let block = move |first: usize| {
        let last = Memo::new(move |_| rows.get().min(first + NUMBERS_PER_BLOCK - 1));
        let numbers = move || {
            let mut numbers = String::new();
            (first..=last.get()).for_each(|line| _ = writeln!(numbers, "{line}"));
            numbers
        };
        view! { <span>{numbers}</span> }
    };
    let firsts = move || (1..=rows.get()).step_by(NUMBERS_PER_BLOCK);
    let digits = move || rows.get().to_string().len().to_string();
    let take_keys = move |event| document.change(attach_if_long(&event_target_value(&event)), true);
    view! {
        <div class="graphs-text">
            <pre aria-hidden="true" style=("--digits", digits)><For each=firsts key=|first| *first children=block /></pre>
            <textarea
                aria-label="The graph’s text"
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                rows=move || rows.get() as u32
                cols=move || columns() as u32
                readonly=is_long
                prop:value=shown
                on:input=take_keys
            />
        </div>
    }
    .into_any()
}

fn account(document: Document, runs: Runs) -> AnyView {
    let pictures = runs.simulation.pictures;
    let problem = Memo::new(move |_| {
        document.problem.get().or_else(|| pictures.failure().map(|failure| failure.reason()))
    });
    let account = Memo::new(move |_| {
        let read = pictures.last_good().filter(|_| pictures.failure().is_none())?.notices.join(" ");
        let size = long_size(document).map(|bytes| {
            let size = number::short(bytes as f64 / f64::from(1 << 20));
            format!(" It is {size} MiB, so only its start is shown, and links leave it out.")
        });
        Some(read + &size.unwrap_or_default())
    });
    view! {
        <div class="graphs-account">
            <p class="notice danger" role="alert" data-testid="graph-problem" hidden=move || problem.read().is_none()>{problem}</p>
            <p role="status" data-testid="graph-account" hidden=move || account.read().is_none()>{account}</p>
        </div>
    }
    .into_any()
}

fn long_size(document: Document) -> Option<usize> {
    Some(document.text.read().as_ref()?.attachment?.bytes as usize)
}
