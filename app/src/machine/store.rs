//! The machine profile in force, kept in the browser and in step with any other open tabs.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use models::machine::{Profile, Shelf, VERSION};

use crate::storage::{Slot, StorageError};

#[derive(Clone, Copy)]
pub struct Machine {
    pub(super) shelf: RwSignal<Shelf>,
    /// Why the shelf could not be read or saved.
    pub(super) trouble: RwSignal<Option<StorageError>>,
    current: Memo<Arc<Profile>>,
}

pub fn provide_machine() {
    let shelf = RwSignal::new(Shelf::default());
    let current = Memo::new(move |_| Arc::new(shelf.read().current().1));
    let machine = Machine { shelf, trouble: RwSignal::new(None), current };
    machine.load();
    let listener = window_event_listener(ev::storage, move |_| machine.load());
    on_cleanup(move || listener.remove());
    provide_context(machine);
}

pub fn use_machine() -> Machine {
    expect_context()
}

impl Machine {
    /// The one that the reader chose: a preset, unless they have measured, edited or imported one.
    pub fn profile(self) -> Arc<Profile> {
        self.current.get()
    }

    /// The last measurement of this device, whichever profile is chosen.
    pub fn measured(self) -> Option<Profile> {
        self.shelf.read().measured.clone()
    }

    pub(super) fn change(self, change: impl FnOnce(&mut Shelf)) {
        self.shelf.update(change);
        self.trouble.set(slot().save(&*self.shelf.read_untracked()).err());
    }

    fn load(self) {
        match slot().load::<Shelf>() {
            Ok(Some(shelf)) if shelf.check().is_err() => {
                self.trouble.set(Some(StorageError::Unreadable));
            }
            Ok(Some(shelf)) if shelf != *self.shelf.read_untracked() => self.shelf.set(shelf),
            Ok(_) => {}
            Err(trouble) => self.trouble.set(Some(trouble)),
        }
    }
}

fn slot() -> Slot {
    Slot::new("machine", VERSION)
}
