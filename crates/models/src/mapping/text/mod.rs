//! The text form of descriptions: a heading such as `unit simd`, and then a property on each line.

mod blocks;
mod quantity;
mod tasks;
mod units;

use std::fmt;

pub use tasks::{NamedTask, read_tasks, write_task};
pub use units::{read_units, write_units};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    /// Counts from 1.
    pub line: usize,
    /// Starts in lower case.
    pub message: String,
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for TextError {}
