//! The analysis on hand-written and random events, with no compiler in between.

mod recordings;
mod regions;
mod script;
mod streams;
