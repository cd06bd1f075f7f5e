//! The TOML file beside each example. `docs/examples.md` explains every key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

pub struct Example {
    pub id: String,
    pub source: String,
    pub description: Description,
}

pub type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub order: u32,
    pub title: String,
    pub summary: String,
    #[serde(rename = "try")]
    pub things_to_try: Vec<String>,
    pub workers: Spanned<u32>,
    #[serde(default)]
    pub cost: Cost,
    #[serde(default, rename = "question")]
    pub questions: Vec<Question>,
}

/// Named as in `models::graph::CostModel`.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    #[default]
    Operations,
    Unit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub id: Text,
    pub when: Option<Text>,
    #[serde(default)]
    pub change: BTreeMap<String, Text>,
    pub prompt: Text,
    pub hint: Text,
    pub solution: Text,
    pub answer: Option<Text>,
    pub tolerance: Option<Spanned<f64>>,
    pub unit: Option<String>,
    #[serde(default, rename = "mistake")]
    pub mistakes: Vec<Mistake>,
    #[serde(default, rename = "option")]
    pub options: Vec<Choice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub value: Text,
    pub reply: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: Text,
    /// Always right.
    #[serde(default)]
    pub right: bool,
    /// Right for the setups where this holds.
    pub right_when: Option<Text>,
    pub reply: Option<Text>,
}
