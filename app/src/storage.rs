//! Values kept in the browser between visits, each stamped with the version of its format.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;

/// A named place in local storage.
#[derive(Clone, Debug)]
pub struct Slot {
    key: String,
    version: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageError {
    Blocked,
    Full,
    /// Damaged, or written in another version of the format.
    Unreadable,
}

impl Slot {
    pub fn new(name: &str, version: u32) -> Slot {
        Slot { key: format!("spanlab.{name}"), version }
    }

    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, StorageError> {
        let text = local_storage()?.get_item(&self.key).map_err(|_| StorageError::Blocked)?;
        text.map(|text| self.decode(&text)).transpose()
    }

    pub fn save<T: Serialize>(&self, value: &T) -> Result<(), StorageError> {
        local_storage()?.set_item(&self.key, &self.encode(value)).map_err(|_| StorageError::Full)
    }

    pub fn clear(&self) -> Result<(), StorageError> {
        local_storage()?.remove_item(&self.key).map_err(|_| StorageError::Blocked)
    }

    /// Calls `catch_up` when another tab has written here, until the component leaves the page.
    /// A hidden tab waits until it is shown, since its work would disturb the other's timings.
    pub fn follow(self, catch_up: Rc<dyn Fn()>) {
        let is_behind = Rc::new(Cell::new(false));
        let listen = move |event: web_sys::Event| {
            let key = event.dyn_ref::<StorageEvent>().and_then(StorageEvent::key);
            is_behind.set(is_behind.get() || key.as_ref() == Some(&self.key));
            if !document().hidden() && is_behind.take() {
                catch_up();
            }
        };
        let listeners = ["storage", "visibilitychange"]
            .map(|name| window_event_listener_untyped(name, listen.clone()));
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    }

    fn encode<T: Serialize>(&self, value: &T) -> String {
        serde_json::to_string(&Stamped { version: self.version, value })
            .expect("stored values are plain data")
    }

    fn decode<T: DeserializeOwned>(&self, text: &str) -> Result<T, StorageError> {
        match serde_json::from_str::<Stamped<T>>(text) {
            Ok(stamped) if stamped.version == self.version => Ok(stamped.value),
            _ => Err(StorageError::Unreadable),
        }
    }
}

impl fmt::Display for StorageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            StorageError::Blocked => "this browser blocks storage for the page",
            StorageError::Full => "this browser's storage is full",
            StorageError::Unreadable => "it is damaged, or from another version of Spanlab",
        })
    }
}

/// The notice for changes that storage refused.
pub fn not_kept(cause: &dyn fmt::Display) -> String {
    format!("Your changes will not survive a reload, because {cause}. Keep a copy of them.")
}

#[derive(Serialize, Deserialize)]
struct Stamped<T> {
    version: u32,
    value: T,
}

fn local_storage() -> Result<web_sys::Storage, StorageError> {
    window().local_storage().ok().flatten().ok_or(StorageError::Blocked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_its_own_version() {
        let text = Slot::new("test", 1).encode(&"kept");
        assert_eq!(Slot::new("test", 1).decode(&text), Ok("kept".to_string()));
        assert_eq!(Slot::new("test", 2).decode::<String>(&text), Err(StorageError::Unreadable));
        assert_eq!(Slot::new("test", 1).decode::<String>("{"), Err(StorageError::Unreadable));
    }
}
