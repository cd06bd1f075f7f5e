//! An author's mistake, with its file and line.

use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub path: PathBuf,
    pub line: usize,
    pub message: String,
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
