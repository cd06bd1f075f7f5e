//! Keeps what the reader typed, one draft for each example, in step with any other open tabs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use leptos::prelude::*;

use super::catalogue::Entry;
use super::state::{Draft, LabState};
use crate::storage::{Slot, StorageError, not_kept};

#[derive(Clone, Copy)]
pub struct Drafts {
    /// A sentence about a draft that could not be read or kept.
    pub notice: RwSignal<Option<String>>,
    entry: Entry,
    /// The draft that a reset threw away, until the next edit.
    discarded: RwSignal<Option<Draft>>,
    /// What came from another tab. Writing it back could undo that tab's next edit.
    adopted: StoredValue<Option<Draft>>,
}

const FORMAT_VERSION: u32 = 1;

impl Drafts {
    pub fn new(entry: Entry) -> Drafts {
        let (notice, discarded, adopted) = Default::default();
        Drafts { notice, entry, discarded, adopted }
    }

    /// The draft to begin with: the kept one, or else the original.
    pub fn load(self) -> Draft {
        if let Some((draft, error)) = unsaved(self.entry.id) {
            self.notice.set(Some(not_kept(&error)));
            return draft;
        }
        match self.slot().load::<Draft>() {
            Ok(Some(draft)) if !draft.files.is_empty() => return draft,
            // Blocked storage is worth a notice only once there is something to lose.
            Ok(None) | Err(StorageError::Blocked) => {}
            Ok(Some(_)) | Err(_) => self.notice.set(Some(format!(
                "Your saved draft could not be read: {}. An edit here will replace it.",
                StorageError::Unreadable
            ))),
        }
        self.entry.original()
    }

    /// Saves at every change, and not before: opening a page never overwrites a draft.
    pub fn keep(self, state: RwSignal<LabState>, draft: Memo<Draft>) {
        Effect::watch(move || draft.get(), move |draft, _, _| self.save(draft), false);
        self.slot().follow(Rc::new(move || self.adopt_stored(state)));
    }

    pub fn can_undo_reset(self) -> bool {
        self.discarded.read().is_some()
    }

    pub fn reset(self, state: RwSignal<LabState>) {
        self.discarded.set(Some(state.read_untracked().draft.clone()));
        state.write().replace_draft(self.entry.original());
    }

    pub fn undo_reset(self, state: RwSignal<LabState>) {
        if let Some(draft) = self.discarded.get_untracked() {
            state.write().replace_draft(draft);
        }
    }

    /// A draft that storage refused is nowhere else, and so stays.
    fn adopt_stored(self, state: RwSignal<LabState>) {
        let (own, stored) = (state.read_untracked().draft.clone(), self.load());
        if stored != own {
            self.discarded.set(Some(own));
            self.adopted.set_value(Some(stored.clone()));
            state.write().replace_draft(stored);
        }
    }

    fn save(self, draft: &Draft) {
        let is_original = *draft == self.entry.original();
        if !is_original {
            self.discarded.set(None);
        }
        let adopted = self.adopted.write_value().take();
        if self.entry.is_visitor() || adopted.as_ref() == Some(draft) {
            return;
        }
        let saved = if is_original { self.slot().clear() } else { self.slot().save(draft) };
        let error = saved.err().filter(|_| !is_original);
        UNSAVED.with_borrow_mut(|unsaved| match error {
            Some(error) => unsaved.insert(self.entry.id, (draft.clone(), error)),
            None => unsaved.remove(self.entry.id),
        });
        self.notice.set(error.map(|error| not_kept(&error)));
    }

    fn slot(self) -> Slot {
        Slot::new(&format!("draft.{}", self.entry.id), FORMAT_VERSION)
    }
}

thread_local! {
    /// Drafts that storage refused, so that at least a visit to another example loses nothing.
    static UNSAVED: RefCell<HashMap<&'static str, (Draft, StorageError)>> = RefCell::default();
}

fn unsaved(example: &str) -> Option<(Draft, StorageError)> {
    UNSAVED.with_borrow(|unsaved| unsaved.get(example).cloned())
}
