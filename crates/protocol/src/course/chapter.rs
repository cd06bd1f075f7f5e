//! Contents, glossary and chapters.

use serde::{Deserialize, Serialize};

use super::{Exercise, Figure, Html};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub title: String,
    pub chapters: Vec<ChapterSummary>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChapterSummary {
    /// The last part of its address.
    pub id: String,
    pub number: u32,
    pub title: String,
    /// One plain sentence.
    pub summary: String,
    pub minutes: u32,
    /// The ids of its exercises, in order.
    pub exercises: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub summary: ChapterSummary,
    /// The title is not among them; headings start at `h2`.
    pub blocks: Vec<Block>,
    /// Every term that the chapter, its captions or its exercises mention.
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Prose(Html),
    Figure(Figure),
    Exercise(Exercise),
}

/// In alphabetical order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glossary {
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub id: String,
    pub name: String,
    /// Inline markup, with no terms in it.
    pub definition: Html,
    /// The id of the first chapter that mentions it.
    pub chapter: Option<String>,
}

impl Contents {
    pub fn chapters(&self) -> impl Iterator<Item = &ChapterSummary> {
        self.parts.iter().flat_map(|part| &part.chapters)
    }
}

impl Chapter {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Exercise(exercise) => Some(exercise),
            _ => None,
        })
    }
}
