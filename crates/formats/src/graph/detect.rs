//! Tells the format from the text, since a paste has no file name.

use super::{LINE_ENDS, Outcome, Problem, edge_list, quoted, split_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dot,
    Mermaid,
    Stg,
    WfCommons,
    EdgeList,
}

pub(super) struct Found<'text> {
    pub format: Format,
    /// From the graph's first word on.
    pub body: &'text str,
    pub has_more_graphs: bool,
}

/// `None` if the text does not begin as a graph does.
pub fn format_of(text: &str) -> Option<Format> {
    find(text).ok().map(|found| found.format)
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Format::Dot => "Graphviz DOT",
            Format::Mermaid => "a Mermaid flowchart",
            Format::Stg => "a Standard Task Graph",
            Format::WfCommons => "WfCommons JSON",
            Format::EdgeList => "a list of edges",
        }
    }

    /// A number or a `{b c}` begins as a graph does, and yet is none.
    pub fn is_whole(self, text: &str) -> bool {
        let has_lines = |count: usize| text.trim().lines().nth(count - 1).is_some();
        match self {
            Format::Dot | Format::Mermaid => text.contains(['{', ';', '>']) || has_lines(2),
            Format::Stg => has_lines(3),
            Format::WfCommons => text.contains("\"workflow\""),
            // A few rows may as well be a part of a list, or of anything else.
            Format::EdgeList => false,
        }
    }
}

pub(super) fn find(text: &str) -> Outcome<'_, Found<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut fenced = fenced_blocks(text).filter_map(|block| {
        let body = after_preamble(block);
        Some((format_at(body).filter(|format| format.is_whole(body))?, body))
    });
    if let Some((format, body)) = fenced.next() {
        return Ok(Found { format, body, has_more_graphs: fenced.next().is_some() });
    }
    let body = after_preamble(text);
    match format_at(body).or_else(|| edge_list::begins(body).then_some(Format::EdgeList)) {
        Some(format) => Ok(Found { format, body, has_more_graphs: false }),
        None if body.is_empty() => Err(Problem::anywhere("there is no graph in it")),
        None if split_line(body).0.contains("-->") => {
            Err(Problem::at(body, "these edges need a line above them that says “flowchart”"))
        }
        None if ["->", "→"].iter().any(|arrow| split_line(body).0.contains(arrow)) => {
            Err(Problem::at(
                body,
                "edges need “digraph {” before them and “}” after, as in: \
                 digraph { A -> B; B -> \"Long name\"; A [cost=3] }",
            ))
        }
        None => Err(Problem::at(
            body,
            format!(
                "{} begins no graph that Spanlab reads. DOT begins with “digraph”, a Mermaid \
                 flowchart with “flowchart” or “graph”, a Standard Task Graph with its number of \
                 tasks, WfCommons JSON with “{{”, and a list of edges with two names",
                quoted(split_line(body).0)
            ),
        )),
    }
}

pub(super) fn is_dot(text: &str) -> bool {
    format_at(after_preamble(text)) == Some(Format::Dot)
}

fn format_at(body: &str) -> Option<Format> {
    let end = body.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(body.len());
    let (word, rest) = body.split_at(end);
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
    let (line, below) = split_line(rest);
    if is("digraph") || is("strict") {
        Some(Format::Dot)
    } else if is("graph") {
        // Both languages have the word, and only DOT follows it, or its name, with a brace.
        let heading = line.split(';').next().unwrap_or_default();
        let has_brace = heading.contains('{') || below.trim_start().starts_with('{');
        Some(if has_brace && !heading.contains("-->") { Format::Dot } else { Format::Mermaid })
    } else if is("flowchart") {
        Some(Format::Mermaid)
    } else if word.parse::<u64>().is_ok() && line.split('#').next()?.trim().is_empty() {
        Some(Format::Stg)
    } else {
        body.starts_with('{').then_some(Format::WfCommons)
    }
}

/// Passes over the comments of every format, and Mermaid's directives and front matter.
fn after_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let brackets = [("/*", "*/"), ("%%{", "}%%"), ("---", "---")];
        let after = |(opening, closing)| Some(text.strip_prefix(opening)?.split_once(closing)?.1);
        let bracket = brackets.into_iter().find(|(opening, _)| text.starts_with(opening));
        text = match bracket.map(after) {
            Some(Some(rest)) => rest,
            None if ["//", "#", "%%"].iter().any(|mark| text.starts_with(mark)) => {
                split_line(text).1
            }
            _ => return text,
        };
    }
}

/// The insides of Markdown's code blocks. The last may lack its closing fence.
fn fenced_blocks(text: &str) -> impl Iterator<Item = &str> {
    let is_fence = |line: &&str| {
        let line = line.trim_start();
        line.starts_with("```") || line.starts_with("~~~")
    };
    let offset = move |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let has_fences = text.contains("```") || text.contains("~~~");
    let mut fences = text.split(LINE_ENDS).take_while(move |_| has_fences).filter(is_fence);
    std::iter::from_fn(move || {
        let opening = fences.next()?;
        Some(&text[offset(opening) + opening.len()..fences.next().map_or(text.len(), offset)])
    })
}
