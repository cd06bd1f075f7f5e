//! Reads the task graph that `spanlab schedule` is given in place of a program.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use formats::graph::{Imported, MOST_BYTES, format_of};

use crate::sources::read_text;

/// A file with one of these endings is never taken for a program, so its mistakes are named.
const GRAPH_EXTENSIONS: [&str; 11] =
    ["dot", "gv", "mmd", "mermaid", "md", "markdown", "stg", "json", "csv", "tsv", "edges"];

/// `None` if the files are a program's.
pub fn read(paths: &[PathBuf]) -> Result<Option<Imported>> {
    let has_extension = |path: &PathBuf, extensions: &[&str]| {
        path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let is_named_as_graph = paths.iter().any(|path| has_extension(path, &GRAPH_EXTENSIONS));
    let [path] = paths else {
        ensure!(!is_named_as_graph, "a task graph is one file, but {} were given", paths.len());
        return Ok(None);
    };
    if has_extension(path, &["c", "h"]) {
        return Ok(None);
    }

    let (name, text) = (path.display(), read_text(path, MOST_BYTES)?);
    // What came through a pipe cannot be read again as a program.
    if format_of(&text).is_none() && !is_named_as_graph && path.is_file() {
        return Ok(None);
    }
    formats::graph::read(&text).map(Some).with_context(|| format!("{name} cannot be used"))
}
