//! Reads an author's files, so that a flaw can be traced to its line.

use std::fs;
use std::path::{Path, PathBuf};

use lessons::course::Flaw;
use serde::de::DeserializeOwned;

use crate::Mistake;

/// A file that an author wrote.
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path) -> Result<Document, Mistake> {
        let text = fs::read_to_string(path).map_err(|error| Mistake::in_file(path, error))?;
        // Git on Windows may have changed the line ends.
        Ok(Document { path: path.to_owned(), text: text.replace("\r\n", "\n") })
    }

    /// For a flaw in the part of this file that begins at `start`.
    pub fn mistake(&self, start: usize, flaw: impl Into<Flaw>) -> Mistake {
        let Flaw { message, offset, quote } = flaw.into();
        let rest = self.text.get(start + offset..).unwrap_or("");
        let quoted = rest.find(&format!("{{{{{quote}}}}}")).or(rest.find(&quote)).unwrap_or(0);
        let before = self.text.bytes().take(start + offset + quoted);
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        Mistake { path: self.path.clone(), line, message }
    }
}

pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
    toml::from_str(text).map_err(|error| Flaw {
        offset: error.span().map_or(0, |span| span.start),
        ..error.message().replace('\n', " ").into()
    })
}

/// Its files and folders in order, but not the hidden ones.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Mistake> {
    let entries = fs::read_dir(folder).map_err(|error| Mistake::in_file(folder, error))?;
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Ids go into links and stored progress.
pub fn is_id(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
