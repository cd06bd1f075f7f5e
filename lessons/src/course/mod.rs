//! Turns what a chapter's author wrote into figures and problems, and assesses attempts.
//!
//! The build and the engine both run this, so what the build has checked is what the reader gets.

mod controls;
mod facts;
mod figure;
mod inspection;
mod kinds;
mod law;
mod placeholder;
mod random;
mod scope;
mod setup;
pub mod source;
mod task_graph;
mod text;
mod topic;
mod variant;

pub use facts::{Bench, Examination};
pub use placeholder::replace_placeholders;
pub use scope::Scope;
pub use text::{Flaw, Text};
pub use variant::Variant;
