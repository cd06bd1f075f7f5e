//! Values kept in the browser between visits, each stamped with the version of its format.

use std::fmt;

use leptos::prelude::window;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
