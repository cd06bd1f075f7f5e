//! The editor, with what the Lab marks in it and the way back to the original.

use std::collections::BTreeMap;

use leptos::prelude::*;
use protocol::{Diagnostic, Ending, Report, Severity, SourceFile};

use super::session::Session;
use super::state::{LabState, definition};
use crate::editor::{Document, Editor, LineNote, Marks, Problem, RunningLine};
use crate::experiment::GRAIN_MACRO;
use crate::widgets::{Glyph, Icon};

#[component]
pub fn Source(session: Session) -> impl IntoView {
    let document = session.select(|state| Document {
        key: state.file().name.clone(),
        text: state.file().text.clone(),
    });
    let on_edit = Callback::new(move |text| session.state.write().edit(text));
    let files = session.select(|state| state.draft.files.clone());
    // The lines of another version of the text would be marked in the wrong places.
    let lines_match = Memo::new(move |_| {
        session.with_played_program(|program| program.files == *files.read()).unwrap_or(false)
    });
    let cursor_line = RwSignal::new(None);
    let marked_line = Memo::new(move |_| cursor_line.get().filter(|_| lines_match.get()));
    Effect::new(move || session.focus.hover_line(marked_line.get()));
    let on_cursor = Callback::new(move |line| cursor_line.set(line));
    let notice = move || {
        let notice = session.drafts.notice.get()?;
        Some(view! { <div class="notice warning" role="alert"><p>{notice}</p></div> })
    };
    view! {
        <header class="panel-header">
            <h2 class="file-name">{move || document.read().key.clone()}</h2>
            <span class="hint tab-hint">"Esc, then Tab, leaves the editor"</span>
            <ResetButton session />
        </header>
        {notice}
        <Editor document marks=marks(session, files, lines_match) jump=session.jump on_edit on_cursor />
    }
    .into_any()
}

/// One button for both, so that the focus stays on it.
#[component]
fn ResetButton(session: Session) -> impl IntoView {
    let Session { drafts, state, entry, .. } = session;
    let is_edited = session.select(move |state| state.draft != entry.original());
    let toggle = move |_| {
        if is_edited.get_untracked() { drafts.reset(state) } else { drafts.undo_reset(state) }
    };
    view! {
        <button class="button quiet small" hidden=move || !is_edited.get() && !drafts.can_undo_reset() on:click=toggle>
            <Icon glyph=Glyph::Undo />
            {move || if is_edited.get() { "Back to the original" } else { "Bring back my draft" }}
        </button>
    }
    .into_any()
}

fn marks(session: Session, files: Memo<Vec<SourceFile>>, lines_match: Memo<bool>) -> Marks {
    let open_file = session.select(|state| state.open_file as u32);
    let is_marked = move |file| lines_match.get() && file == open_file.get();

    let running = Memo::new(move |_| {
        let mut by_line = BTreeMap::new();
        for (worker, lines) in session.playback.running_lines() {
            if is_marked(lines.file) {
                let unclaimed =
                    RunningLine { from: lines.first, line: lines.last, workers: Vec::new() };
                by_line.entry(lines.last).or_insert(unclaimed).workers.push(worker.into());
            }
        }
        by_line.into_values().collect()
    });
    let selected = Memo::new(move |_| {
        let lines = session.focus.lines().filter(|lines| is_marked(lines.file));
        lines.map(|lines| (lines.first..=lines.last).collect()).unwrap_or_default()
    });
    let problems = Memo::new(move |_| {
        let latest = session.simulation.pictures.latest()?;
        let (files, file) = (files.read(), open_file.get());
        (latest.source.program()?.files == *files)
            .then(|| problems_in(&latest.report, file, &files[file as usize].text))
    });
    Marks {
        problems: problems.into(),
        running: running.into(),
        selected: selected.into(),
        notes: session.select(slider_notes).into(),
    }
}

fn problems_in(report: &Report, file: u32, text: &str) -> Vec<Problem> {
    let problem = |diagnostic: &Diagnostic| Problem {
        from: diagnostic.from,
        to: diagnostic.to,
        severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        message: match &diagnostic.help {
            Some(help) => format!("{}\n{help}", diagnostic.message),
            None => diagnostic.message.clone(),
        },
    };
    let mut problems: Vec<Problem> = report
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.file == file)
        .map(problem)
        .collect();
    if let Some(Ending::Fault { message, place: Some(place) }) =
        report.execution.as_ref().map(|it| &it.ending)
        && place.file == file
        && let Some((from, to)) = extent_of_line(text, place.line)
    {
        problems.push(Problem { from, to, severity: "error", message: message.clone() });
    }
    problems
}

/// In UTF-16 code units, without the indent.
fn extent_of_line(text: &str, line: u32) -> Option<(u32, u32)> {
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut lines = text.split_inclusive('\n');
    let start: u32 = lines.by_ref().take(line.checked_sub(1)? as usize).map(length).sum();
    let line = lines.next()?.trim_end();
    let end = start + length(line);
    Some((end - length(line.trim_start()), end))
}

/// A moved slider overrides its macro, so the line would otherwise mislead.
fn slider_notes(state: &LabState) -> Vec<LineNote> {
    let sliders = state.sliders.iter().map(|(name, value)| (name.as_str(), *value));
    let grain = state.grain.map(|grain| (GRAIN_MACRO, grain as i64));
    let note = |(name, value)| {
        let (line, _) = definition(&state.file().text, name)?;
        Some(LineNote { line, text: format!("now {value}") })
    };
    sliders.chain(grain).filter_map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_measured_as_editors_count() {
        let text = "// 🙂\n  crash();\n";
        assert_eq!(extent_of_line(text, 2), Some((8, 16)));
        assert_eq!([0, 3].map(|line| extent_of_line(text, line)), [None, None]);
    }
}
