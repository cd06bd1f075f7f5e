//! The editor, with what the Lab marks in it and the way back to the original.

use leptos::prelude::*;
use models::graph::Place;

use super::files::Files;
use super::session::Session;
use super::state::LabState;
use crate::editor::{Document, Editor};
use crate::experiment::{OpenSource, marks_of};
use crate::widgets::{Glyph, Icon, notice};

#[component]
pub fn Source(session: Session) -> impl IntoView {
    let document = session.select(|state| Document {
        key: state.file().name.clone(),
        text: state.file().text.clone(),
    });
    let on_edit = Callback::new(move |text| session.state.write().edit(text));
    let files = session.select(|state| state.draft.files.clone());
    let lines_match = Memo::new(move |_| {
        session.with_played_program(|program| program.files == *files.read()).unwrap_or(false)
    });
    let cursor_line = RwSignal::new(None);
    let file = session.select(|state| state.open_file as u32);
    let place_of = move |line: Option<u32>| Some(Place { file: file.get_untracked(), line: line? });
    let marked_line = Memo::new(move |_| cursor_line.get().filter(|_| lines_match.get()));
    Effect::new(move || session.focus.hover_line(marked_line.get()));
    let on_cursor = Callback::new(move |line| cursor_line.set(place_of(line)));
    let on_point = Callback::new(move |line| session.tools.source_line.set(place_of(line)));
    let source =
        OpenSource { program: session.select(LabState::program), file, is_played: lines_match };
    let marks = marks_of(source, session.simulation, session.playback, session.focus);
    let (marks, bars) = (session.tools.add_marks(marks, file), session.tools.line_bars(file));
    let read_only = session.state.read_untracked().graph.is_some();
    let tabs = (!read_only).then(|| Files::new(session.state));
    let heading =
        move || view! { <h2 class="file-name">{move || document.read().key.clone()}</h2> };
    let notice = move || session.drafts.notice.read().as_deref().map(notice::alert);
    view! {
        <header class="panel-header">
            {tabs.map_or_else(|| heading().into_any(), Files::tabs)}
            <span class="hint tab-hint">"Esc, Tab to leave"</span>
            <ResetButton session />
        </header>
        {notice}
        {tabs.map(Files::notices)}
        <Editor document marks jump=session.jump on_edit on_cursor read_only bars on_point />
    }
    .into_any()
}

/// One button for both, so that the focus stays on it.
#[component]
fn ResetButton(session: Session) -> impl IntoView {
    let Session { drafts, state, entry, .. } = session;
    let is_edited = session.select(move |state| state.draft != entry.original());
    let label =
        move || if is_edited.get() { "Back to the original" } else { "Bring back my draft" };
    let toggle = move |_| {
        if is_edited.get_untracked() { drafts.reset(state) } else { drafts.undo_reset(state) }
    };
    view! {
        <button class="button quiet small" title=label hidden=move || !is_edited.get() && !drafts.can_undo_reset() on:click=toggle>
            <Icon glyph=Glyph::Undo />
            {label}
        </button>
    }
    .into_any()
}
