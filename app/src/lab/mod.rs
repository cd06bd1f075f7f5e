//! The Lab: one program, and every view of it.

mod catalogue;
mod caveat;
mod chart_panel;
mod console;
mod drafts;
mod file_list;
mod files;
mod more;
mod numbers;
mod prediction;
mod self_test;
mod session;
mod sharing;
mod source;
mod stage;
mod state;
mod status;
mod timed;
mod timed_runs;
mod tool_panels;
mod toolbar;
mod visitor;

use leptos::prelude::*;

use crate::widgets::in_turn;
pub use catalogue::Entry;
use catalogue::ExamplePicker;
use chart_panel::ChartPanel;
use console::Console;
use numbers::Numbers;
use prediction::Prediction;
use session::Session;
pub use sharing::{
    LinkPage, Presentation, address_of, embed_button, embedded_chapter_figure, topic_share_button,
};
use source::Source;
pub use stage::NOT_ISOLATED;
use stage::StagePanel;
pub use state::RunTab;
use status::StatusLine;
use timed::Experiments;
use timed_runs::TimedRuns;
use toolbar::Toolbar;

/// Each example gets a fresh session. Only the picker outlives it, and so keeps the focus.
#[component]
pub fn Lab(#[prop(into)] entry: Signal<Entry>) -> impl IntoView {
    let is_replaced = RwSignal::new(false);
    view! {
        <div class="lab">
            <ExamplePicker entry is_replaced />
            <For each=move || [entry.get()] key=|entry| entry.id children=move |entry| panels(entry, is_replaced) />
        </div>
    }
    .into_any()
}

fn panels(entry: Entry, is_replaced: RwSignal<bool>) -> AnyView {
    let session = Session::open(entry);
    Effect::new(move || is_replaced.set(session.is_replaced.get()));
    let prediction = Prediction::new(session);
    view! {
        <Toolbar session />
        <StatusLine session />
        <section class="card program" aria-label="Program">
            <Source session />
            <Console session />
        </section>
        <StagePanel session />
        <Numbers session />
        {in_turn(move || view! { <ChartPanel session prediction /> }.into_any())}
        {in_turn(move || view! { <TimedRuns session prediction /> }.into_any())}
        {in_turn(move || view! { <Experiments session prediction /> }.into_any())}
    }
    .into_any()
}
