//! An author's mistake, with its file and line.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use lessons::course::Flaw;
use serde::de::DeserializeOwned;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub path: PathBuf,
    pub line: usize,
    pub message: String,
}

/// A file that an author wrote.
pub(crate) struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Mistake {
    pub(crate) fn in_file(path: &Path, message: impl ToString) -> Mistake {
        Mistake { path: path.to_owned(), line: 1, message: message.to_string() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.path.display(), self.line, self.message)
    }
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

pub(crate) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
    toml::from_str(text).map_err(|error| Flaw {
        offset: error.span().map_or(0, |span| span.start),
        ..error.message().replace('\n', " ").into()
    })
}

/// Its files and folders in order, but not the hidden ones.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, Mistake> {
    let entries = fs::read_dir(folder).map_err(|error| Mistake::in_file(folder, error))?;
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Ids go into links and stored progress.
pub(crate) fn is_id(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
