//! The TOML of figures and exercises. `docs/lessons.md` explains every key.
//!
//! The build turns their prose from Markdown into HTML, and leaves the placeholders in it.

use std::collections::BTreeMap;

use protocol::course::ExerciseKind;
use serde::{Deserialize, Serialize};

use super::text::{Text, Texts};

/// The text of programs, by file name.
pub type Files = BTreeMap<String, String>;

/// All that the engine needs to pose an exercise.
#[derive(Debug, Serialize, Deserialize)]
pub struct Definition {
    pub exercise: ExerciseSource,
    pub files: Files,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FigureSource {
    pub id: Option<Text>,
    pub title: String,
    pub caption: Option<Text>,
    pub views: Vec<Text>,
    pub controls: Vec<Text>,
    pub step: Option<Text>,
    pub critical_path: Option<bool>,
    pub left: Option<Box<FigureSource>>,
    pub right: Option<Box<FigureSource>>,
    pub label: Option<Text>,

    pub example: Option<Text>,
    pub program: Option<Text>,
    pub graph: Option<Text>,
    pub random_graph: Option<RandomGraph>,
    pub workers: Option<Text>,
    pub cost: Option<Text>,
    pub policy: Option<Text>,
    pub seed: Option<Text>,
    pub spawn_cost: Option<Text>,
    pub steal_cost: Option<Text>,
    pub priority: Option<Text>,
    pub sliders: BTreeMap<String, Text>,
    pub arguments: Option<Vec<String>>,
    pub stdin: Option<String>,

    pub lab: Option<Text>,
    pub settings: BTreeMap<String, Text>,

    pub law: Option<Text>,
    pub serial: Option<Text>,
    pub overhead: Option<Text>,
    pub series: Vec<SeriesSource>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RandomGraph {
    pub tasks: Text,
    pub width: Text,
    pub most_cost: Text,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeriesSource {
    pub label: Text,
    pub workers: Vec<Text>,
    pub speedups: Vec<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExerciseSource {
    pub id: Text,
    pub title: String,
    pub kind: Kind,
    pub prompt: Text,
    pub hint: Text,
    pub solution: Text,

    #[serde(default)]
    pub vary: BTreeMap<String, Texts>,
    #[serde(default, rename = "let")]
    pub formulas: BTreeMap<String, Text>,
    #[serde(default)]
    pub require: Vec<Text>,
    pub setup: Option<FigureSource>,
    pub figure: Option<FigureSource>,
    pub reveal: Option<FigureSource>,

    pub answer: Option<Text>,
    pub tolerance: Option<Text>,
    pub unit: Option<Text>,
    #[serde(default)]
    pub mistakes: Vec<MistakeSource>,
    #[serde(default)]
    pub options: Vec<OptionSource>,
    pub shuffle: Option<Text>,
    pub rules: Option<Text>,
    pub event: Option<Text>,
    pub step: Option<Text>,
    #[serde(default)]
    pub goals: Vec<Goal>,
    #[serde(default)]
    pub settings: BTreeMap<String, Text>,
    pub reference: Option<Text>,
    #[serde(default)]
    pub hidden: Vec<FigureSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    Choice,
    Path,
    Schedule,
    Deques,
    Tune,
    Edit,
}

/// A wrong number that shows a particular misunderstanding.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MistakeSource {
    pub value: Text,
    pub reply: Text,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionSource {
    pub text: Text,
    pub right: Option<Text>,
    pub reply: Option<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub holds: Text,
    pub text: Text,
}

impl FigureSource {
    pub fn sides(&self) -> impl Iterator<Item = &FigureSource> {
        self.left.iter().chain(&self.right).map(Box::as_ref)
    }

    pub(super) fn subject_count(&self) -> usize {
        let named = [&self.example, &self.program, &self.graph].into_iter().flatten();
        named.count() + usize::from(self.random_graph.is_some())
    }
}

impl ExerciseSource {
    /// Each inherits the setup of those before it.
    pub fn tables(&self) -> Vec<&FigureSource> {
        [&self.setup, &self.figure, &self.reveal].into_iter().flatten().collect()
    }

    pub fn is_seeded(&self) -> bool {
        let mut tables = self.tables().into_iter().flat_map(|it| it.sides().chain([it]));
        !self.vary.is_empty()
            || tables.any(|table| table.random_graph.is_some())
            || (self.kind == Kind::Deques && self.step.is_none())
    }

    /// As the reader sees it.
    pub fn exercise_kind(&self) -> ExerciseKind {
        match self.kind {
            Kind::Number | Kind::Choice if self.reveal.is_some() => ExerciseKind::Predict,
            Kind::Number => ExerciseKind::Number,
            Kind::Choice => ExerciseKind::Choice,
            Kind::Path => ExerciseKind::CriticalPath,
            Kind::Schedule => ExerciseKind::Schedule,
            Kind::Deques => ExerciseKind::Predict,
            Kind::Tune => ExerciseKind::Tune,
            Kind::Edit => ExerciseKind::Edit,
        }
    }
}
