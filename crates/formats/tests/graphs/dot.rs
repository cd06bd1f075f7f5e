use crate::{check, check_refusal, imported};

#[test]
fn subgraphs_stand_for_their_tasks() {
    check("digraph { a -> {b c} -> d }", "a=1, b=1, c=1, d=1 | a>b, a>c, b>d, c>d");
    check(
        "strict digraph G { subgraph cluster_x { label=\"x (9)\"; b -> c } -> subgraph { {d} } }",
        "b=1, c=1, d=1 | b>c, b>d, c>d",
    );
    check("digraph { a, b -> c:port:n; {rank=same; a; b} }", "a=1, b=1, c=1 | a>c, b>c");
}

#[test]
fn comments_and_quotes_hide_what_is_in_them() {
    let text = "// x -> y\n/* z */ digraph \"a name\" {\n# p -> q\n\"a -> b\" -> \"say \\\"hi\\\"\" // r\n}";
    check(text, "a -> b=1, say \"hi\"=1 | a -> b>say \"hi\"");
    check(
        "digraph { größe -> 読む -> “two words” }",
        "größe=1, 読む=1, two words=1 | größe>読む, 読む>two words",
    );
    check("digraph { \"a\" + \"b\" -> 1.5; ab -> -2 }", "ab=1, 1.5=1, -2=1 | ab>1.5, ab>-2");
}

#[test]
fn labels_name_the_tasks() {
    check(r#"digraph { a [label="Mix\n(2)"]; b [label="\N!"][cost=1] }"#, "Mix=2, b!=1 |");
    check("digraph { a [label=<<b>R&amp;D</b><br/>3 h>] }", "R&D=3 h |");
    check(r#"digraph { node [label="\N"]; a [label=""] }"#, "a=1 |");
}

#[test]
fn a_default_cost_lasts_to_the_end_of_its_subgraph() {
    check("digraph { a; node [cost=2]; b; { node [cost=5]; c; a } d }", "a=0, b=2, c=5, d=2 |");
}

#[test]
fn attributes_of_edges_and_graphs_are_no_costs() {
    let text = "digraph { size=\"7,10\"; graph [size=8]; edge [weight=4]; a -> b [size=-1] }";
    check(text, "a=1, b=1 | a>b");
}

#[test]
fn a_cycle_is_refused_by_its_tasks() {
    let text = "digraph { s -> t -> u -> t; t [label=test] }";
    check_refusal(text, None, "cycle: test → u → test");
    check_refusal("digraph { a -> a }", None, "cycle: a → a");
}

#[test]
fn mistakes_name_their_line() {
    check_refusal("digraph {\na -> ;\n}", Some(2), "expected a task’s name");
    check_refusal("digraph {\n\na [label=\"x]\n}", Some(3), "never closed");
    check_refusal("\ndigraph {\na -> b\n", Some(2), "never closed");
    check_refusal("digraph {\na -> b }\nb -> c }", Some(3), "goes on");
    check_refusal("graph {\na -- b }", Some(1), "direction");
    check_refusal("digraph {}", None, "no tasks");
    check_refusal("\nhello", Some(2), "begins no graph");
    check_refusal("\na -> b\nb -> c", Some(2), "need “digraph {” before them");
    check_refusal("a → b", Some(1), "need “digraph {” before them");
    check_refusal("a --> b", Some(1), "says “flowchart”");
}

#[test]
fn a_second_graph_is_mentioned() {
    assert!(imported("digraph { a }\ndigraph { b -> c }").account().contains("Only the first"));
}
