//! Keeps the learner's progress in the browser, in step with any other open tabs.
//!
//! Every change first merges in what is stored. Two tabs may still write at the same moment, so
//! each also merges whenever the other writes, and writes back if it holds more.

use leptos::ev;
use leptos::prelude::*;
use progress::{Progress, Standing};
use protocol::course::ChapterSummary;

use crate::storage::{Slot, StorageError};

#[derive(Clone, Copy)]
pub struct Logbook {
    progress: RwSignal<Progress>,
    trouble: RwSignal<Option<StorageError>>,
}

pub fn provide_logbook() {
    let logbook = Logbook { progress: RwSignal::default(), trouble: RwSignal::new(None) };
    logbook.change(|_| {});
    let listener = window_event_listener(ev::storage, move |_| logbook.change(|_| {}));
    on_cleanup(move || listener.remove());
    provide_context(logbook);
}

pub fn use_logbook() -> Logbook {
    expect_context()
}

pub fn exercise_key(chapter: &str, exercise: &str) -> String {
    format!("{chapter}/{exercise}")
}

pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

impl Logbook {
    /// A tracked read.
    pub fn with<T>(self, read: impl FnOnce(&Progress) -> T) -> T {
        self.progress.with(read)
    }

    /// Of each of the chapter's exercises, in order.
    pub fn standings(self, chapter: &ChapterSummary) -> Vec<Standing> {
        let keys = chapter.exercises.iter().map(|exercise| exercise_key(&chapter.id, exercise));
        self.with(|progress| keys.map(|key| progress.standing(&key)).collect())
    }

    /// Stored progress that cannot be read is left as it is: a newer Spanlab may have written it.
    pub fn change(self, change: impl FnOnce(&mut Progress)) {
        let stored = slot().load::<Progress>().map(Option::unwrap_or_default);
        let mut progress = self.progress.get_untracked();
        if let Ok(stored) = &stored {
            progress.merge(stored.clone());
        }
        change(&mut progress);
        let kept = stored
            .and_then(|stored| if stored == progress { Ok(()) } else { slot().save(&progress) });
        if kept.err() != self.trouble.get_untracked() {
            self.trouble.set(kept.err());
        }
        if *self.progress.read_untracked() != progress {
            self.progress.set(progress);
        }
    }

    fn replace_unreadable(self) {
        let _ = slot().clear();
        self.change(|_| {});
    }
}

/// Says so when progress is not being kept.
#[component]
pub fn StorageNotice() -> impl IntoView {
    let logbook = use_logbook();
    let dismissed = RwSignal::new(None);
    let notice = move || {
        let trouble = logbook.trouble.get().filter(|&trouble| dismissed.get() != Some(trouble))?;
        let is_unreadable = trouble == StorageError::Unreadable;
        let cause = match is_unreadable {
            true => format!(
                "Your saved progress could not be read, because {trouble}. It has been left as it is, so new progress is not being saved."
            ),
            false => format!("Your progress is not being saved, because {trouble}."),
        };
        Some(view! {
            <div class="notice warning storage-notice" role="alert">
                <p>{cause}" You can go on, and export it from the contents page before you leave."</p>
                <button class="button small" hidden=!is_unreadable on:click=move |_| logbook.replace_unreadable()>
                    "Replace it"
                </button>
                <button class="button small" on:click=move |_| dismissed.set(Some(trouble))>"Dismiss"</button>
            </div>
        })
    };
    notice.into_any()
}

fn slot() -> Slot {
    Slot::new("progress", progress::VERSION)
}
