//! The built-in examples and their self-tests, and in [`course`] the chapters' exercises.
//!
//! The content is the files in `examples/`. The build script finds and checks them, and writes the
//! tables that are included here, so adding content takes no Rust. `docs/examples.md` shows how.

pub mod cache_lab;
pub mod course;
mod exercise;
mod facts;
mod language;
mod typed_number;

use models::graph::CostModel;
use protocol::{Program, Setup, Subject};

pub use exercise::{Exercise, Posed};
pub use facts::Facts;

#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    /// The stem of its files' names, and the last part of its address in the Lab.
    pub id: &'static str,
    pub file_name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub things_to_try: &'static [&'static str],
    pub source: &'static str,
    /// It opens with this many workers, under this cost model.
    pub workers: u32,
    pub cost: CostModel,
}

/// In the order in which to offer them.
pub fn examples() -> &'static [Example] {
    generated::EXAMPLES
}

pub fn example(id: &str) -> Option<&'static Example> {
    examples().iter().find(|example| example.id == id)
}

impl Example {
    pub fn program(&self) -> Program {
        Program::new(self.file_name, self.source)
    }

    /// The example as it opens.
    pub fn setup(&self) -> Setup {
        Setup::new(Subject::Program(self.program()), self.cost, self.workers)
    }

    /// They have a table of their own, so that the page, which never asks, does not carry them.
    pub fn exercises(&self) -> &'static [Exercise] {
        let found = generated::EXERCISES.iter().find(|(id, _)| *id == self.id);
        found.map_or(&[], |(_, exercises)| exercises)
    }
}

mod generated {
    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}
