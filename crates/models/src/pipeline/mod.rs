//! One core's pipeline: a small assembly language, its transformations, and four ways to run it.
//!
//! [`parse`] reads a listing. The plain [`interpreter`] says what it computes and which instructions
//! it executes, and [`timing`] says when a core would execute them. A [`Study`] joins the steps.

pub mod dependences;
pub mod examples;
mod instruction;
pub mod interpreter;
mod lab;
mod machine;
mod parse;
mod program;
mod study;
pub mod timing;
pub mod transform;

use std::fmt;

pub use instruction::{Address, Condition, Instruction, Operand, Operator, Register, Registers};
pub use lab::{TOPIC, facts, listing_of};
pub use machine::{Core, Machine, Unit};
pub use parse::parse;
pub use program::{Line, Program};
pub use study::{Plan, Study};

/// The most instructions that a listing may hold, before or after it is transformed.
pub const MAX_INSTRUCTIONS: usize = 300;
/// The most instructions that one run may execute.
pub const MAX_EXECUTED: usize = 1000;
/// The most bytes in a listing.
pub const MAX_LISTING: usize = 64 * 1024;

/// Why a listing cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From 1.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Line {}: {}.", self.line, self.message)
    }
}
