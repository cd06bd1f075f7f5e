//! The little language of exercises: expressions, and text with expressions in braces.
//!
//! The build script includes this module too, and checks content by evaluating it.

mod expression;
mod functions;
mod template;

pub use expression::{evaluate, evaluate_start, evaluate_with, unknown_name};
pub use template::{fill, format_number};

/// Gives a name's value, if it has one.
pub type Names<'a> = &'a dyn Fn(&str) -> Option<f64>;

/// Gives a name's value, or the reason why it has none.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Result<f64, String>;

/// What every exercise can mention, beside its program's sliders.
pub const QUANTITIES: [&str; 16] = [
    "work",
    "span",
    "parallelism",
    "burdened_span",
    "strands",
    "spawns",
    "operations",
    "flops",
    "bytes",
    "unit_cost",
    "spawn_cost",
    "steal_cost",
    "P",
    "T_P",
    "speedup",
    "steals",
];

/// Before a name, gives its value once the exercise's `change` is made.
pub const CHANGED: &str = "new.";
/// In the solution of a numeric exercise, the right answer.
pub const ANSWER: &str = "answer";
