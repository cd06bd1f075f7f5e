//! Source files, places in them, and messages about those places.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// The user's files are numbered from 0 in the order given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(pub u16);

impl FileId {
    /// Any built-in header or libc file.
    pub const LIBRARY: FileId = FileId(u16::MAX);
}

/// A range of bytes. Tokens that a macro produced carry the span of its use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    /// The line of `start`, from 1.
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

/// A line of source: as much of a [`Span`] as the IR and a running program keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    pub file: FileId,
    /// From 1. Code that has no line in the user's files has 0.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// What to write instead, where that is known.
    pub help: Option<String>,
}

impl Span {
    pub fn start_of(file: FileId) -> Span {
        Span { file, line: 1, start: 0, end: 0 }
    }

    /// From the start of this span to the end of `last`, if they lie in that order in one file.
    pub fn through(self, last: Span) -> Span {
        if self.file == last.file { Span { end: self.end.max(last.end), ..self } } else { self }
    }

    pub fn location(self) -> Location {
        if self.file == FileId::LIBRARY {
            return Location::NONE;
        }
        Location { file: self.file, line: self.line }
    }
}

impl Location {
    pub const NONE: Location = Location { file: FileId(0), line: 0 };

    pub fn is_known(self) -> bool {
        self.line != 0
    }

    /// One word, for events and faults. A 4 MiB source has fewer than 2^23 lines.
    pub fn pack(self) -> u32 {
        u32::from(self.file.0) << 23 | self.line
    }

    pub fn unpack(word: u32) -> Location {
        Location { file: FileId((word >> 23) as u16), line: word & ((1 << 23) - 1) }
    }
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, message: message.into(), span, help: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }
}
