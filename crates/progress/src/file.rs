//! Progress as a file that a learner carries to another device, or hands in.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Progress, VERSION};

/// Browsers store about 5 MiB for a site, so no real file comes near this.
pub const LARGEST_FILE_BYTES: usize = 16 << 20;

const FORMAT: &str = "spanlab-progress";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    TooLarge,
    NotProgress,
    Newer { version: u64 },
    Damaged { line: usize },
}

#[derive(Serialize, Deserialize)]
struct File<Content> {
    format: String,
    version: u64,
    progress: Content,
}

/// Read first, because a newer version may have changed everything else.
#[derive(Deserialize)]
struct Heading {
    version: u64,
}

impl Progress {
    pub fn to_file(&self) -> String {
        let file = File { format: FORMAT.to_string(), version: VERSION.into(), progress: self };
        serde_json::to_string_pretty(&file).expect("progress is plain data") + "\n"
    }

    pub fn from_file(text: &str) -> Result<Progress, FileError> {
        if text.len() > LARGEST_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        // Some editors add a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        if !text.contains(&format!("\"{FORMAT}\"")) {
            return Err(FileError::NotProgress);
        }
        let damaged = |error: serde_json::Error| FileError::Damaged { line: error.line() };
        let Heading { version } = serde_json::from_str(text).map_err(damaged)?;
        if version > VERSION.into() {
            return Err(FileError::Newer { version });
        }
        let file: File<Progress> = serde_json::from_str(text).map_err(damaged)?;
        let is_ours = file.format == FORMAT && version == u64::from(VERSION);
        is_ours.then_some(file.progress).ok_or(FileError::NotProgress)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FileError::TooLarge => {
                write!(out, "it is over {} MiB, too large for progress", LARGEST_FILE_BYTES >> 20)
            }
            FileError::NotProgress => write!(out, "it is not a Spanlab progress file"),
            FileError::Newer { version } => write!(
                out,
                "it comes from a newer Spanlab (format {version}; this one reads format {VERSION})"
            ),
            FileError::Damaged { line } => write!(out, "it is damaged at line {line}"),
        }
    }
}

impl std::error::Error for FileError {}
