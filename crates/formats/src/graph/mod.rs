//! Task graphs as other tools write them. Each reader fills in a [`draft::Draft`], which settles the
//! costs and becomes a [`Graph`]. No reader recurses, and each takes time in proportion to its text.

mod amount;
mod costs;
mod detect;
mod dot;
mod draft;
mod edge_list;
mod markup;
mod mermaid;
mod sketch;
mod stg;
mod svg;
mod wfcommons;

use std::fmt;

use models::graph::Graph;

pub use costs::{CostOrigin, CostSource};
pub use detect::{Format, format_of};
pub use sketch::Sketch;
pub use svg::{Paints, StealArrow, to_svg};

/// The largest file that is read.
pub const MOST_BYTES: usize = 64 << 20;
/// The most edges that a file may state, repeats included.
pub const MOST_EDGES: usize = 5_000_000;
/// How deep subgraphs may nest.
const DEEPEST_NESTING: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// Its tasks are in order of first mention.
    pub graph: Graph,
    pub format: Format,
    pub costs: CostOrigin,
    /// Whether the text goes on to another graph, which was not read.
    pub has_more_graphs: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Counts from 1.
    pub line: Option<usize>,
    /// It starts in lower case.
    pub message: String,
}

/// Reads DOT, a Mermaid flowchart, a Standard Task Graph, WfCommons JSON or a list of edges,
/// whichever the text is.
pub fn read(text: &str) -> Result<Imported, ReadError> {
    read_any(text).map_err(|Problem { place, message }| ReadError {
        line: place.and_then(|place| line_of(place, text)),
        message,
    })
}

/// Reading it back gives the same names, costs and edges, in the same order.
pub fn to_dot(graph: &Graph) -> String {
    Sketch::of(graph).to_dot()
}

impl Imported {
    /// Sentences that say what was read, and where the costs came from.
    pub fn account(&self) -> String {
        let more = if self.has_more_graphs { " Only the first graph was read." } else { "" };
        format!("Read as {}.{more} {}", self.format.name(), self.costs)
    }
}

/// A [`ReadError`] whose place is still a part of the text, so that no reader counts lines.
struct Problem<'text> {
    place: Option<&'text str>,
    message: String,
}

type Outcome<'text, T = ()> = Result<T, Problem<'text>>;

impl<'text> Problem<'text> {
    fn at(place: &'text str, message: impl Into<String>) -> Problem<'text> {
        Problem { place: Some(place), message: message.into() }
    }

    fn anywhere(message: impl ToString) -> Problem<'text> {
        Problem { place: None, message: message.to_string() }
    }

    fn expected(what: &str, found: &'text str) -> Problem<'text> {
        match found.split_whitespace().next() {
            Some(word) => {
                Problem::at(found, format!("expected {what}, but found {}", quoted(word)))
            }
            None => Problem::at(found, format!("expected {what}, but there is nothing more")),
        }
    }

    fn too_deep(place: &'text str) -> Problem<'text> {
        Problem::at(place, format!("subgraphs nest deeper than the limit of {DEEPEST_NESTING}"))
    }
}

fn read_any(text: &str) -> Outcome<'_, Imported> {
    if text.len() > MOST_BYTES {
        return Err(Problem::anywhere("the file is larger than the limit of 64 MiB"));
    }
    let found = detect::find(text)?;
    let mut draft = draft::Draft::default();
    let mut has_more_graphs = found.has_more_graphs;
    match found.format {
        Format::Dot => has_more_graphs |= detect::is_dot(dot::read(found.body, &mut draft)?),
        Format::Mermaid => mermaid::read(found.body, &mut draft)?,
        Format::Stg => stg::read(found.body, &mut draft)?,
        Format::WfCommons => wfcommons::read(found.body, &mut draft)?,
        Format::EdgeList => edge_list::read(found.body, &mut draft)?,
    }
    let (graph, costs) = draft.finish()?;
    Ok(Imported { graph, format: found.format, costs, has_more_graphs })
}

fn line_of(place: &str, text: &str) -> Option<usize> {
    let offset = place.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    let before = text.get(..offset)?;
    Some(1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count())
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The rest of the line, and what follows it.
fn split_line(text: &str) -> (&str, &str) {
    text.split_at(text.find(LINE_ENDS).unwrap_or(text.len()))
}

/// A piece of the input, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "on line {line}, ")?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}
