//! The course: its home page, chapters and glossary.
//!
//! The build renders the text, so it can be read as soon as its file arrives. Figures and
//! exercises then fill in from the engine.

mod chapter;
mod dom;
mod exercise;
mod figure;
mod files;
mod glossary;
mod home;
mod logbook;
mod place;
mod progress_panel;
mod question;
mod terms;

pub use chapter::ChapterPage;
pub use figure::{LiveFigure, LivePane, Role, Run, Surroundings, control_row, lab_link};
pub use files::{fetch, when_fetched};
pub use glossary::GlossaryPage;
pub use home::HomePage;
pub use logbook::{provide_logbook, use_logbook};
pub use question::{Grader, Kit, QuestionForm};
pub use terms::TermCard;
