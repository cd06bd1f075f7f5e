//! What compiling and running a program tells its author.

use models::graph::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// All but `GRAIN`. They are found even when the program does not compile.
    pub sliders: Vec<Slider>,
    /// `None` if the program ignores the grain, or does not compile.
    pub grain: Option<Grain>,
    /// `None` if the program does not compile.
    pub execution: Option<Execution>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// Indexes the request's files.
    pub file: u32,
    /// Both count from 1.
    pub line: u32,
    pub column: u32,
    /// Offsets into the file in UTF-16 code units, as editors count.
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slider {
    pub name: String,
    pub description: String,
    pub min: i64,
    pub max: i64,
    /// The value in the file.
    pub default: i64,
    /// The value that was used.
    pub value: i64,
    pub large: Option<i64>,
}

/// How to set up the Grain slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grain {
    pub min: u64,
    pub max: u64,
    /// The value that was used. Left to OpenCilk's default, that of the program's longest chunk.
    pub value: u64,
    pub large: Option<u64>,
}

/// One serial run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Execution {
    /// Standard output and standard error, as a terminal would show them.
    pub output: String,
    /// How many bytes came before `output`, and were let go.
    pub dropped_output: u64,
    pub ending: Ending,
    /// The line that was running, if it was stopped and that is known.
    pub stopped_at: Option<Place>,
    /// The request's, or those that were assumed because it had none.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// The message starts in lower case.
    Fault {
        message: String,
        place: Option<Place>,
    },
    Stopped,
}

impl Ending {
    pub fn fault_sentence(&self) -> Option<String> {
        let Ending::Fault { message, place } = self else { return None };
        let line = place.map(|place| format!(" at line {}", place.line)).unwrap_or_default();
        Some(format!("The program has a fault{line}: {message}."))
    }
}

impl Report {
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl Slider {
    /// The largest value of these sliders that lies strictly between two grains. A problem's size
    /// is usually a slider, so this is the best guess at the grain that leaves it in one piece.
    pub fn largest_between(sliders: &[Slider], finer: u64, coarser: u64) -> Option<u64> {
        let values = sliders.iter().filter_map(|slider| u64::try_from(slider.value).ok());
        values.filter(|&value| finer < value && value < coarser).max()
    }
}
