//! A chapter's exercises: posed for a seed, attempted, and assessed.

use models::StrandId;
use models::game::{Move, Rules};
use models::graph::Graph;
use models::layout::Scene;
use models::player::Frame;
use serde::{Deserialize, Serialize};

use super::{Figure, Html};
use crate::Setup;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    /// Stable, and unique within the chapter.
    pub id: String,
    pub title: String,
    pub kind: ExerciseKind,
    /// Whether another seed gives another variant.
    pub is_seeded: bool,
    /// Only the engine reads it, so neither it nor the page links a bank of questions.
    pub definition: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ExerciseKind {
    Number,
    Choice,
    CriticalPath,
    Schedule,
    /// A number, a choice or the deques, and then a figure that shows what happens.
    Predict,
    Tune,
    Edit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PoseRequest {
    /// [`Exercise::definition`].
    pub definition: Vec<u8>,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckRequest {
    pub asked: PoseRequest,
    pub attempt: Attempt,
}

/// One variant of an exercise. Prompt, hint and solution are paragraphs and other blocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub prompt: Html,
    /// Shown with the prompt.
    pub figure: Option<Figure>,
    pub input: Input,
    pub hint: Html,
    pub solution: Html,
    /// What the solution arrives at.
    pub answer: Attempt,
    /// Shown once the reader has committed to an answer, or opened the solution.
    pub reveal: Option<Figure>,
}

/// How the reader answers: with the [`Attempt`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// The unit goes after the field, and may be empty.
    Number {
        unit: String,
    },
    /// Inline markup, already shuffled.
    Choice {
        options: Vec<Html>,
    },
    Path(Board),
    /// The page plays it with a `models::game::Game`.
    Schedule {
        board: Board,
        workers: u32,
        rules: Rules,
    },
    Deques {
        /// The workers and their deques now.
        before: Box<Frame>,
        /// What happens next, as a plain sentence.
        event: String,
        /// The labels that a deque can be filled with. One may be needed twice.
        entries: Vec<String>,
    },
    /// With the controls of [`Problem::figure`], which has one pane. Goals are inline markup.
    Tune {
        goals: Vec<Html>,
    },
    /// The program to edit is the one file of this setup.
    Edit {
        setup: Setup,
        goals: Vec<Html>,
    },
}

/// A small graph to click on. Nothing is folded, and nothing is marked as critical.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub graph: Graph,
    pub scene: Scene,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Attempt {
    /// As it was typed.
    Number(String),
    /// Indexes the options.
    Choice(u32),
    /// In any order.
    Path(Vec<StrandId>),
    Schedule(Vec<Move>),
    /// For each worker, from head to tail, indices of the entries.
    Deques(Vec<Vec<u32>>),
    /// The pane's setup as the controls have left it.
    Tune(Setup),
    /// The same for a topic lab.
    TuneTopic(models::knobs::Settings),
    /// The file's new text.
    Edit(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub mark: Mark,
    /// Inline markup. It does not repeat the mark, and may be empty when that is right.
    pub reply: Html,
    /// For tuning and editing: each thing that was checked.
    pub conditions: Vec<Condition>,
    /// For a valid schedule.
    pub score: Option<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Right,
    Wrong,
    /// It could not be read, or could be read in two ways. This does not count as an attempt.
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// Inline markup.
    pub text: Html,
    pub is_met: bool,
}

/// When the reader's schedule ends, and when the best one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub time: u64,
    pub best_time: u64,
}
