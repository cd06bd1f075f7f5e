//! Task graphs in every format, and what is made from them.

mod costs;
mod dot;
mod edge_lists;
mod exports;
mod fuzz;
mod limits;
mod lists;
mod mermaid;

use formats::graph::{Imported, read};

fn imported(text: &str) -> Imported {
    read(text).unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
}

/// The tasks in order with their costs, and then the edges: `a=1, b=2 | a>b`.
fn outline(text: &str) -> String {
    let graph = imported(text).graph;
    let task = |task| format!("{}={}", graph.name(task), graph.unit().text(graph.cost(task)));
    let edge = |(from, to)| format!("{}>{}", graph.name(from), graph.name(to));
    let tasks: Vec<String> = graph.strands().map(task).collect();
    format!("{} | {}", tasks.join(", "), graph.edges().map(edge).collect::<Vec<_>>().join(", "))
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(outline(text).trim_end(), expected);
    assert_eq!(outline(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).trim_end(), expected);
}

#[track_caller]
fn check_refusal(text: &str, line: Option<usize>, part: &str) {
    let error = read(text).expect_err("it should be refused");
    assert!(error.line == line && error.message.contains(part), "{error}");
}
