//! The editor. An edit of any example becomes the reader's own listing.

use leptos::prelude::*;
use models::pipeline::{Problem, examples, listing_of};

use super::Bench;
use crate::editor::{self, Document, Editor, Marks};

pub fn view(Bench { panel, study, problem, elapsed, .. }: Bench) -> AnyView {
    // One key for every example, so that Undo brings back what another replaced.
    let document = Memo::new(move |_| Document {
        key: "listing.s".to_owned(),
        text: listing_of(&panel.settings.read()).to_owned(),
    });
    let on_edit = Callback::new(move |text: String| {
        if text != document.read_untracked().text {
            panel.set("listing", &text);
            panel.set("example", examples::OWN);
        }
    });
    let problems =
        move || Some(Vec::from_iter(problem.get().map(|it| mark(it, &document.read().text))));
    let issuing = move || {
        let study = study.get().filter(|_| problem.read().is_none())?;
        let now = study.timing.passages.iter().filter(|it| it.issue + 1 == elapsed.get());
        let mut lines: Vec<u32> = now.map(|it| study.program.lines[it.index].source).collect();
        lines.sort_unstable();
        lines.dedup();
        Some(lines)
    };
    let marks = Marks {
        problems: Signal::derive(problems),

        selected: Signal::derive(move || issuing().unwrap_or_default()),
        ..Marks::default()
    };
    let read_only = !panel.offers("listing");
    view! {
        <header class="pipeline-heading">
            <span class="eyebrow">"Listing"</span>
            {(!read_only).then(|| view! { <span class="hint">"Edit it freely"</span> })}
        </header>
        <Editor document marks on_edit read_only />
    }
    .into_any()
}

/// Underlines the whole line.
fn mark(problem: Problem, text: &str) -> editor::Problem {
    let mut lengths = text.lines().map(|line| line.encode_utf16().count() as u32);
    let from = lengths.by_ref().take(problem.line as usize - 1).map(|length| length + 1).sum();
    let to = from + lengths.next().unwrap_or(0);
    editor::Problem { from, to, severity: "error", message: problem.message }
}
