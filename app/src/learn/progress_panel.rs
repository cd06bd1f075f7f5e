//! The learner's progress: its marks, and exporting, importing and starting over.

use charts::number::counted;
use leptos::prelude::*;
use leptos::task::spawn_local;
use progress::{FileError, LARGEST_FILE_BYTES, Progress, Standing};
use protocol::course::ChapterSummary;
use wasm_bindgen_futures::JsFuture;

use super::logbook::{Logbook, use_logbook};
use crate::download::save_file;
use crate::widgets::{FilePicker, notice};

/// A mark for each of the chapter's exercises, and their count.
pub fn tally(chapter: &ChapterSummary) -> AnyView {
    let (logbook, chapter) = (use_logbook(), chapter.clone());
    let standings = Memo::new(move |_| logbook.standings(&chapter));
    let marks = move || standings.get().into_iter().map(standing_mark).collect_view();
    let count = move || {
        let standings = standings.read();
        let solved = standings.iter().filter(|standing| standing.is_solved()).count();
        format!("{solved} of {} solved", standings.len())
    };
    view! {
        <span class="tally">
            <span class="tally-marks" aria-hidden="true">{marks}</span>
            <span data-testid="tally">{count}</span>
        </span>
    }
    .into_any()
}

pub fn standing_mark(standing: Standing) -> AnyView {
    let class = match standing {
        Standing::Untried => "standing",
        Standing::Tried => "standing tried",
        Standing::SolvedWithHelp => "standing helped",
        Standing::Solved => "standing solved",
    };
    view! { <i class=class /> }.into_any()
}

pub fn standing_name(standing: Standing) -> &'static str {
    match standing {
        Standing::Untried => "Not tried",
        Standing::Tried => "Tried",
        Standing::SolvedWithHelp => "Solved after seeing the answer",
        Standing::Solved => "Solved",
    }
}

#[component]
pub fn ProgressPanel() -> impl IntoView {
    let logbook = use_logbook();
    let outcome = RwSignal::new(None::<Result<String, String>>);
    let picker = FilePicker::new(".json,application/json");
    let is_confirming = RwSignal::new(false);

    let export = move |_| {
        let saved = save_file("spanlab-progress.json", &logbook.with(Progress::to_file));
        outcome.set(saved.err().map(|_| Err("This browser would not save the file.".to_string())));
    };
    let import_picked = move |files: Option<web_sys::FileList>| {
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        spawn_local(async move { _ = outcome.try_set(Some(import(logbook, file).await)) });
    };
    let ask_or_keep = move |_| {
        outcome.set(None);
        is_confirming.update(|is_confirming| *is_confirming = !*is_confirming);
    };
    // Another button than the one that asks, so that a double click cannot erase anything.
    let erase = move |_| {
        logbook.change(Progress::start_over);
        outcome.set(Some(Ok("Your progress has been erased.".to_string())));
        is_confirming.set(false);
    };
    let notice = move || outcome.get().map(notice::news);
    let key = [Standing::Untried, Standing::Tried, Standing::SolvedWithHelp, Standing::Solved]
        .map(|standing| view! { <li>{standing_mark(standing)}{standing_name(standing)}</li> });

    view! {
        <section class="progress-panel" aria-labelledby="your-progress">
            <h2 id="your-progress">"Your progress"</h2>
            <p>
                "It is kept in this browser and nowhere else. Export it to carry it to another device or to hand it in. Importing adds to what is here."
            </p>
            <ul class="standing-key" aria-label="What the dots mean">{key}</ul>
            <div class="progress-actions">
                <button class="button" on:click=export>"Export"</button>
                <button class="button" on:click=move |_| picker.show()>
                    "Import"
                </button>
                {picker.input("file-picker", import_picked)}
                <button class="button quiet" on:click=ask_or_keep>
                    {move || if is_confirming.get() { "No, keep it all" } else { "Start over" }}
                </button>
                <button class="button erase" hidden=move || !is_confirming.get() on:click=erase>
                    "Yes, erase my progress"
                </button>
            </div>
            <div role="status" data-testid="progress-outcome">{notice}</div>
        </section>
    }
    .into_any()
}

/// Either way, a sentence for the reader.
async fn import(logbook: Logbook, file: web_sys::File) -> Result<String, String> {
    let refusal = |reason: String| {
        format!("“{}” was not imported, because {reason}. Your progress is unchanged.", file.name())
    };
    if file.size() > LARGEST_FILE_BYTES as f64 {
        return Err(refusal(FileError::TooLarge.to_string()));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.ok_or_else(|| refusal("it could not be read".to_string()))?;
    let theirs = Progress::from_file(&text).map_err(|error| refusal(error.to_string()))?;
    let (in_file, mut gained) = (theirs.solved_count(), 0);
    logbook.change(|ours| {
        let before = ours.solved_count();
        ours.import(theirs);
        gained = ours.solved_count() - before;
    });
    Ok(format!(
        "Imported {}, {gained} of them new here.",
        counted(in_file as u64, "solved exercise")
    ))
}
