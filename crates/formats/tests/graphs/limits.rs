use std::fmt::Write;

use crate::{check_refusal, imported};

fn names(prefix: &str, count: usize, separator: &str) -> String {
    (0..count).map(|number| format!("{prefix}{number}")).collect::<Vec<_>>().join(separator)
}

#[test]
fn products_meet_the_limit_before_they_are_made() {
    let dot =
        format!("digraph {{ {{{}}} -> {{{}}} }}", names("a", 30_000, " "), names("b", 30_000, " "));
    let mermaid =
        format!("graph TD\n{} --> {}", names("a", 30_000, " & "), names("b", 30_000, " & "));
    check_refusal(&dot, Some(1), "5,000,000 edges");
    check_refusal(&mermaid, Some(2), "5,000,000 edges");
}

#[test]
fn nesting_has_a_limit() {
    check_refusal(&format!("digraph {}", "{".repeat(100_000)), Some(1), "256");
    check_refusal(&format!("graph TD;{}", "subgraph s;".repeat(1000)), Some(1), "256");
    check_refusal(&format!("{{\"x\": {}", "[".repeat(100_000)), Some(1), "not WfCommons");
}

#[test]
fn a_long_chain_needs_no_stack() {
    const TASKS: usize = 30_000;
    let mut stg = format!("{TASKS}\n0 1 0\n");
    (1..TASKS).for_each(|task| _ = writeln!(stg, "{task} 1 1 {}", task - 1));
    let dot = format!("digraph {{ {} }}", names("t", TASKS, " -> "));
    let mermaid = format!("graph TD\n{}", names("t", TASKS, " --> "));
    let read_all = move || [stg, dot, mermaid].map(|text| imported(&text).graph.span());
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(read_all).unwrap();
    assert_eq!(thread.join().unwrap(), [TASKS as u64; 3]);
}

#[test]
fn a_long_label_keeps_its_cost() {
    let graph = imported(&format!("digraph {{ a [label=\"{} (7)\"] }}", "é".repeat(5000))).graph;
    assert_eq!((graph.name(0).chars().count(), graph.work()), (200, 7));
}
