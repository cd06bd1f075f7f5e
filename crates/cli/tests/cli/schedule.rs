use crate::{ENDLESS, FIB, Folder};

fn figures(folder: &Folder, flags: &str) -> [u64; 5] {
    let report = folder.spanlab(&format!("schedule fib.c --json --cost unit {flags}")).json();
    ["tasks", "work", "span", "makespan", "steals"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn one_worker_takes_the_work_and_many_the_span() {
    let folder = Folder::with("fib.c", FIB);
    assert_eq!(figures(&folder, "-P 1"), [17, 17, 8, 17, 0]);
    assert_eq!(figures(&folder, "-P 64 --policy list"), [17, 17, 8, 8, 0]);
    assert!(folder.spanlab("schedule fib.c -P 2").text().contains("simulated on 2 workers"));
}

#[test]
fn the_seed_decides_the_steals() {
    let folder = Folder::with("fib.c", FIB);
    let with_seed = |seed| figures(&folder, &format!("-D N=12 -P 8 --seed {seed}"));
    assert_eq!(with_seed(1), with_seed(1));
    assert!((2..6).any(|seed| with_seed(seed) != with_seed(1)));
}

#[test]
fn what_cannot_be_simulated_is_refused() {
    let folder = Folder::with("fib.c", FIB);
    folder.spanlab("schedule fib.c -P 257").assert_says(2, "256");
    folder.spanlab("schedule fib.c -P 2 --policy best").assert_says(2, "list");
    folder.spanlab("schedule fib.c -P 2 --policy static").assert_says(2, "does not apply");
}

#[test]
fn an_endless_loop_is_a_fault() {
    let folder = Folder::with("a.c", ENDLESS);
    folder.spanlab("schedule a.c -P 2 --time-limit 0.2").assert_says(1, "time limit");
}

#[test]
fn every_graph_format_gives_the_same_figures() {
    let workflow = r#"{"workflow": {"tasks": [{"name": "a", "runtime": 0.1},
        {"name": "b", "runtime": 0.2, "parents": ["a"]}, {"name": "c", "runtime": 0.25}]}}"#;
    let folder = Folder::with("g.dot", "digraph { a -> b; a [cost=.1] b [cost=.2] c [cost=.25] }")
        .and("g.md", "Notes\n```mermaid\ngraph LR\na[a 0.1s] --> b[b 0.2s]\nc[c 0.25s]\n```")
        .and("g.txt", "3\n1 0.1 0\n2 0.2 1 1\n3 0.25 0")
        .and("g.json", workflow);
    for file in ["g.dot", "g.md", "g.txt", "g.json"] {
        let report = folder.spanlab(&format!("schedule {file} -P 2 --json")).json();
        let figures = ["tasks", "work", "span", "makespan"].map(|key| report[key].to_string());
        assert_eq!(figures, ["3", "0.55", "0.3", "0.3"], "{file}");
    }
    assert!(folder.spanlab("schedule g.md -P 1").text().contains("0.55 s"));
}

#[test]
fn the_list_is_in_order_of_first_mention() {
    let makespan = |tasks: &str| {
        let folder =
            Folder::with("g.dot", format!("digraph {{ node [cost=1] {tasks} z [cost=2] }}"));
        folder.spanlab("schedule g.dot -P 2 --policy list --json").json()["makespan"].as_u64()
    };
    assert_eq!([makespan("a b z"), makespan("z a b")], [Some(3), Some(2)]);
}

#[test]
fn a_list_of_edges_is_a_graph() {
    let report =
        Folder::with("edges.txt", "a b\na c\n").spanlab("schedule edges.txt -P 2 --json").json();
    assert_eq!([&report["tasks"], &report["span"]], [3, 2]);
}

#[test]
fn a_graph_that_cannot_be_used_is_refused() {
    let folder = Folder::with("cycle.dot", "digraph { a -> b -> a }")
        .and("negative.gv", "digraph {\na [cost=-1] }")
        .and("good.dot", "digraph { a }")
        .and("prose.md", "No graph here.");
    folder.spanlab("schedule cycle.dot -P 2").assert_says(2, "a → b → a");
    folder.spanlab("schedule negative.gv -P 2").assert_says(2, "line 2");
    folder.spanlab("schedule prose.md -P 2").assert_says(2, "begins no graph");
    folder.spanlab("schedule good.dot -P 2 --policy static").assert_says(2, "does not apply");
}
