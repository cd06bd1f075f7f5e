//! The topic labs: models that have a page of their own, and serve as chapters' figures.

use crate::knobs::{Knob, Settings};

/// In the order of the course, and then those without a chapter.
pub const TOPICS: &[&Topic] = &[
    &crate::roofline::TOPIC,
    &crate::cache::lab::TOPIC,
    &crate::banks::TOPIC,
    &crate::pipeline::TOPIC,
    &crate::network::TOPIC,
    &crate::mapping::TOPIC,
    &crate::graph::topic::TOPIC,
    &crate::fit::lab::TOPIC,
    &crate::rayon::TOPIC,
];

#[derive(Debug)]
pub struct Topic {
    /// As in the address `#/labs/<id>`.
    pub id: &'static str,
    pub title: &'static str,
    /// One sentence, for the list of labs and under the title.
    pub summary: &'static str,
    /// The id of the chapter that explains it, or nothing.
    pub chapter: &'static str,
    pub knobs: &'static [Knob],
    /// The parts that a chapter's figure can show. One that names none shows the first.
    pub views: &'static [&'static str],
}

/// Computes the fact of this name for prose and exercises, or gives `None` if there is none such.
///
/// It stands apart from [`Topic`], so that the page links no model for the sake of a title.
pub type Facts = fn(&Settings, &str) -> Result<Option<f64>, String>;

impl Topic {
    pub fn find(id: &str) -> Option<&'static Topic> {
        TOPICS.iter().copied().find(|topic| topic.id == id)
    }

    pub fn knob(&self, name: &str) -> Result<&'static Knob, String> {
        Knob::find(self.knobs, name)
    }
}

/// For a lab that has facts.
pub fn facts_of(id: &str) -> Option<Facts> {
    const FACTS: &[(&str, Facts)] = &[
        ("banks", crate::banks::facts),
        ("pipeline", crate::pipeline::facts),
        ("mapping", crate::mapping::facts),
        ("network", crate::network::facts),
        ("roofline", crate::roofline::facts),
    ];
    FACTS.iter().find(|(of, _)| *of == id).map(|&(_, facts)| facts)
}
