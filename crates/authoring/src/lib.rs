//! Renders the course's chapters for the site, and finds their authors' mistakes.
//!
//! It runs at build time only. Programs run on the interpreter, through the same driver as in the
//! engine. `docs/lessons.md` describes the files that it reads.

mod chapter;
mod document;
mod embedded;
mod glossary;
mod library;
mod listing;
mod markdown;
mod mistake;
mod preview;
mod publish;
pub mod transcript;
mod verify;
mod wrong_attempts;

pub use chapter::Rendered;
pub use library::Library;
pub use mistake::Mistake;
pub use publish::publish;

pub type Driver = driver::Driver<host::Interpreter>;

pub fn new_driver() -> Driver {
    Driver::new(host::Interpreter)
}
