//! What a learner has done in the course.
//!
//! [`Progress::merge`] is commutative, associative and idempotent. Tabs and files can therefore
//! exchange their copies in any order, any number of times, and all arrive at the same value.
//! This crate knows no clock and no storage: times come in as milliseconds since 1970.

mod file;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use file::{FileError, LARGEST_FILE_BYTES};

/// The version of the format, in storage and in files.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Rises when the learner starts over, so that another tab cannot bring the old work back.
    generation: u32,
    /// By `chapter/exercise`. Keys that this course does not have are kept.
    exercises: BTreeMap<String, Record>,
    bookmark: Option<Bookmark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub standing: Standing,
    /// The seeds of the variants that were solved.
    pub solved: BTreeSet<u32>,
    pub desk: Option<Desk>,
}

/// It only ever rises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    #[default]
    Untried,
    Tried,
    /// Answered rightly after reading that variant's worked solution.
    SolvedWithHelp,
    Solved,
}

/// The variant that the learner has open. The time comes first, so the latest is the greatest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Desk {
    pub at: u64,
    pub seed: u32,
    pub saw_solution: bool,
    /// A program that is being edited.
    pub code: Option<String>,
}

/// Where the learner last read. The time comes first, so the latest is the greatest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bookmark {
    pub at: u64,
    pub chapter: String,
    pub section: Option<String>,
}

impl Progress {
    pub fn record(&self, exercise: &str) -> Option<&Record> {
        self.exercises.get(exercise)
    }

    pub fn standing(&self, exercise: &str) -> Standing {
        self.record(exercise).map(|record| record.standing).unwrap_or_default()
    }

    pub fn desk(&self, exercise: &str) -> Option<&Desk> {
        self.record(exercise)?.desk.as_ref()
    }

    pub fn bookmark(&self) -> Option<&Bookmark> {
        self.bookmark.as_ref()
    }

    pub fn solved_count(&self) -> usize {
        self.exercises.values().filter(|record| record.standing.is_solved()).count()
    }

    pub fn is_empty(&self) -> bool {
        self.exercises.is_empty() && self.bookmark.is_none()
    }

    pub fn note_answer(&mut self, exercise: &str, seed: u32, is_right: bool) {
        let record = self.exercises.entry(exercise.to_string()).or_default();
        let had_help = record.desk.as_ref().is_some_and(|it| it.seed == seed && it.saw_solution);
        let standing = match (is_right, had_help) {
            (false, _) => Standing::Tried,
            (true, true) => Standing::SolvedWithHelp,
            (true, false) => Standing::Solved,
        };
        record.standing = record.standing.max(standing);
        record.solved.extend(is_right.then_some(seed));
    }

    pub fn change_desk(&mut self, exercise: &str, now: u64, change: impl FnOnce(&mut Desk)) {
        let record = self.exercises.entry(exercise.to_string()).or_default();
        let desk = record.desk.get_or_insert_default();
        change(desk);
        desk.at = later_than(desk.at, now);
    }

    pub fn move_bookmark(&mut self, chapter: &str, section: Option<&str>, now: u64) {
        let at = later_than(self.bookmark.as_ref().map_or(0, |bookmark| bookmark.at), now);
        let (chapter, section) = (chapter.to_string(), section.map(String::from));
        self.bookmark = Some(Bookmark { at, chapter, section });
    }

    pub fn start_over(&mut self) {
        *self = Progress { generation: self.generation.saturating_add(1), ..Progress::default() };
    }

    /// Takes in another tab's copy.
    pub fn merge(&mut self, other: Progress) {
        if other.generation > self.generation {
            *self = other;
        } else if other.generation == self.generation {
            self.import(other);
        }
    }

    /// Takes in a file's copy, even one from before starting over. Nothing solved is lost.
    pub fn import(&mut self, other: Progress) {
        for (exercise, theirs) in other.exercises {
            let ours = self.exercises.entry(exercise).or_default();
            ours.standing = ours.standing.max(theirs.standing);
            ours.solved.extend(theirs.solved);
            ours.desk = ours.desk.take().max(theirs.desk);
        }
        self.bookmark = self.bookmark.take().max(other.bookmark);
    }
}

impl Standing {
    pub fn is_solved(self) -> bool {
        self >= Standing::SolvedWithHelp
    }
}

/// A change must win over what it changed, even if that came from a device whose clock is ahead.
fn later_than(before: u64, now: u64) -> u64 {
    now.max(before.saturating_add(1))
}
