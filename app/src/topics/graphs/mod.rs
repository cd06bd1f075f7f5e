//! The lab for the reader's own task graph: pasted, dropped or drawn.
//!
//! Its state is the graph's text. The engine reads it, and answers an edit with a new text.

mod chart_panel;
mod document;
mod editor;
mod editor_bar;
mod numbers;
mod opening;
mod runs;
mod source;
mod stage;

use leptos::prelude::*;

use super::Panel;
use crate::widgets::{Glyph, Icon, in_turn};
use document::Document;
use editor::Editor;
use runs::Runs;

pub fn lab(panel: Panel) -> AnyView {
    let document = Document::new(panel);
    let runs = Runs::new(panel, document);
    let editor = Editor::new(document, runs);
    Effect::watch(move || panel.restored.track(), move |(), _, _| editor.select(None), false);
    panel.ignore("seed", |settings| {
        (**settings.text("policy") != *"steal").then_some("Only work stealing draws at random.")
    });
    if !panel.is_page() {
        let view = |name, class, draw: fn(Panel, Runs, Editor) -> AnyView| {
            let draw = move || draw(panel, runs, editor);
            panel.shows(name).then(|| panel.surroundings.cell(class, draw))
        };
        let views = [
            view("schedule", "graphs-figure", stage::stage),
            view("numbers", "graphs-figure-numbers", |_, runs, _| numbers::numbers(runs)),
            view("charts", "view-chart", |_, runs, _| chart_panel::speedup(runs)),
        ];
        return Vec::from(views).into_any();
    }

    let cannot_run = move || (!runs.can_run()).to_string();
    view! {
        <section class="card graphs-toolbar" aria-label="Schedule settings">
            {panel.controls(&["workers", "policy", "seed", "unit"])}
            <button class="button primary" aria-disabled=cannot_run on:click=move |_| runs.run_on_workers()>
                <Icon glyph=Glyph::Bolt />
                "Run on workers"
            </button>
        </section>
        <div class="graphs-main">
            {source::source(document, runs)}
            <section class="card graphs-stage" aria-label="Schedule">{in_turn(move || stage::stage(panel, runs, editor))}</section>
            <section class="card graphs-numbers" aria-label="Figures">{numbers::numbers(runs)}</section>
        </div>
        {in_turn(move || chart_panel::charts(runs))}
    }
    .into_any()
}
