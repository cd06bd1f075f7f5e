//! Questions about an example, whose answers are computed from the setup on screen.

use serde::{Deserialize, Serialize};

use crate::Setup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionsRequest {
    /// An id in the lessons' catalogue.
    pub example: String,
    pub setup: Setup,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradeRequest {
    /// The request that gave the question.
    pub asked: QuestionsRequest,
    pub question: String,
    pub answer: Answer,
}

/// All the text is plain. Questions that make no sense for a setup are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Stable, and unique within the example.
    pub id: String,
    pub prompt: String,
    pub kind: AnswerKind,
    pub hint: String,
    /// The working, for a reader who has answered or given up.
    pub solution: String,
    /// The answer that the working arrives at.
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AnswerKind {
    /// The unit goes after the field, and may be empty.
    Number {
        unit: String,
    },
    Choice {
        options: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// As it was typed.
    Number(String),
    /// Indexes the options.
    Choice(u32),
}

/// Each carries a reply for the reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Right(String),
    Wrong(String),
    /// It was no number, or could be read in two ways. This does not count as an attempt.
    Unclear(String),
}
