use crate::{check, check_refusal};

#[test]
fn chains_and_groups() {
    check("flowchart LR\n a --> b & c --> d", "a=1, b=1, c=1, d=1 | a>b, a>c, b>d, c>d");
    check("graph TD\n a\n --> b\n click b \"two\nlines\"", "a=1, b=1 | a>b");
    check("graph TD;a-->b;b-->my-task;", "a=1, b=1, my-task=1 | a>b, b>my-task");
}

#[test]
fn every_kind_of_link_is_an_edge_but_the_invisible() {
    let links = [
        "-->",
        "---",
        "---->",
        "-.->",
        "==>",
        "--o",
        "--x",
        "-->|5 s|",
        "--> |\"a|b\"|",
        "-- 5 s -->",
        "--text-->",
        "--ok-->",
        "-. t .->",
        "== t ==>",
        "e1@-->",
        "-- \"a--b\" -->",
    ];
    for link in links {
        check(&format!("graph TD\n a {link} b"), "a=1, b=1 | a>b");
    }
    check("graph TD\n a ~~~ b", "a=1, b=1 |");
    check_refusal("graph TD\n a <--> b", None, "cycle");
}

#[test]
fn every_shape_holds_a_label() {
    let shapes = [
        "[@]", "(@)", "([@])", "[[@]]", "[(@)]", "((@))", "(((@)))", "{@}", "{{@}}", ">@]",
        "[/@\\]",
    ];
    for shape in shapes {
        for label in ["Cook (3)", "\"Cook (3)\"", "\"`Cook (3)`\"", "Cook<br/>(3)"] {
            check(&format!("graph TD\n a{}:::hot", shape.replace('@', label)), "Cook=3 |");
        }
    }
    check("graph TD\n a@{ shape: rect, label: \"x, y\", cost: 4 }", "x, y=4 |");
    check("graph TD\n a[\"#quot;q#quot; #9829; <script>\"]", "\"q\" ♥ <script>=1 |");
}

#[test]
fn styles_and_comments_are_passed_over() {
    let text = "---\ntitle: T\n---\n%%{init: {'theme':'dark'}}%%\nflowchart\n%% x --> y\n a --> b %% c\n\
        classDef hot fill:#f96;\n class a hot\n style b fill:#fff\n click a \"https://example.org\"\n\
        linkStyle 0 stroke:red\n accTitle: Title\n b --> style";
    check(text, "a=1, b=1, style=1 | a>b, b>style");
}

#[test]
fn a_link_to_a_subgraph_reaches_each_of_its_tasks() {
    let text = "graph TD\n a --> s\n subgraph s [Title]\n direction LR\n b\n c\n end\n s --> d";
    check(text, "a=1, b=1, c=1, d=1 | a>b, a>c, b>d, c>d");
}

#[test]
fn it_is_found_in_markdown_and_lines_count_from_the_top() {
    let page = |graph| format!("# graph of it\n\n```sh\nls\n```\n\n```mermaid\n{graph}\n```\nEnd.");
    check(&page("graph TD\n a --> b"), "a=1, b=1 | a>b");
    check_refusal(&page("graph TD\n a[\"A (-2)\"]"), Some(9), "negative");
    check_refusal("graph TD\n a --> b\n c d", Some(3), "expected a link");
    check_refusal("graph TD\n subgraph s\n a", Some(2), "no “end”");
}
