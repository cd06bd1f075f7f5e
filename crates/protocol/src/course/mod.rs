//! The course as the page gets it: rendered chapters, their figures and their exercises.
//!
//! The build writes each of [`Contents`], [`Glossary`] and [`Chapter`] as a postcard file among
//! the site's assets. `docs/lessons.md` describes what they are made from.

mod chapter;
mod exercise;
mod figure;

use serde::{Deserialize, Serialize};

pub use chapter::{Block, Chapter, ChapterSummary, Contents, Glossary, Part, Term};
pub use exercise::{
    Assessment, Attempt, Board, CheckRequest, Condition, Exercise, ExerciseKind, Input, Mark,
    PoseRequest, Problem, Score,
};
pub use figure::{
    Control, Figure, FigureKind, FigureView, Law, Pane, RunFigure, SpeedupSeries, TopicFigure,
};

/// Relative to the folder of assets.
pub const CONTENTS_FILE: &str = "lessons/contents.bin";
pub const GLOSSARY_FILE: &str = "lessons/glossary.bin";

pub fn chapter_file(id: &str) -> String {
    format!("lessons/chapters/{id}.bin")
}

/// Markup made from the lessons' own files. Anything that a reader typed is escaped in it.
///
/// Beside plain HTML and MathML it holds:
/// - `button.term[data-term]`, whose value is the id of a [`Term`];
/// - `code.unbroken`, which is short enough to keep on one line;
/// - `div.aside`, with the further class `note`, `try` or `trap`;
/// - `pre.listing > code`, with spans of class `c-keyword`, `c-cilk`, `c-type`, `c-number`,
///   `c-string`, `c-comment` and `c-directive`;
/// - `div.equation` and `div.table`, which may be wider than a phone, and so should scroll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Html(pub String);

impl Html {
    pub fn from_text(text: &str) -> Html {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Html(text.replace('"', "&quot;"))
    }
}
