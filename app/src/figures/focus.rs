//! The strand that the reader points at or has selected, which every figure marks.

use leptos::prelude::*;
use models::graph::{Lines, Place};
use models::layout::NodeId;

/// Give the same one to all the figures of a scene, and to the editor.
#[derive(Clone, Copy)]
pub struct Focus {
    hovered: RwSignal<Option<Subject>>,
    selected: RwSignal<Option<Subject>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Node(NodeId, Option<Lines>),
    /// Every strand that runs this line of the source.
    Line(Place),
}

impl Focus {
    pub fn new() -> Self {
        Self { hovered: RwSignal::new(None), selected: RwSignal::new(None) }
    }

    /// What is hovered, or else what is selected. A tracked read.
    pub fn subject(self) -> Option<Subject> {
        self.hovered.get().or_else(|| self.selected.get())
    }

    /// The source lines of the subject, if it is a strand. A tracked read.
    pub fn lines(self) -> Option<Lines> {
        match self.subject()? {
            Subject::Node(_, lines) => lines,
            Subject::Line(_) => None,
        }
    }

    pub fn hover(self, subject: Option<Subject>) {
        self.hovered
            .try_maybe_update(|hovered| (std::mem::replace(hovered, subject) != subject, ()));
    }

    pub fn hover_line(self, line: Option<Place>) {
        self.hover(line.map(Subject::Line));
    }

    /// Selecting what is already selected lets it go.
    pub fn select(self, subject: Option<Subject>) {
        self.selected.update(|selected| *selected = subject.filter(|_| *selected != subject));
    }

    pub fn clear(self) {
        self.hover(None);
        self.select(None);
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self::new()
    }
}

impl Subject {
    pub fn marks(self, node: NodeId, lines: Option<Lines>) -> bool {
        match self {
            Subject::Node(subject, _) => subject == node,
            Subject::Line(Place { file, line }) => {
                lines.is_some_and(|it| it.file == file && (it.first..=it.last).contains(&line))
            }
        }
    }
}
