use crate::{check, check_refusal, imported};

fn labelled(labels: &[&str]) -> String {
    let tasks = labels.iter().enumerate().map(|(id, label)| format!("t{id} [label=\"{label}\"]\n"));
    format!("digraph {{\n{}}}", tasks.collect::<String>())
}

#[test]
fn attributes_count_in_any_case_and_in_order() {
    let text = "digraph { a [COST=1] b [Weight=\"2\"] c [time=3] d [SIZE=4] \
        e [size=\"1,1\", cost=5, weight=9] f [label=\"f (9)\", cost=6] g }";
    check(text, "a=1, b=2, c=3, d=4, e=5, f (9)=6, g=0 |");
    let account = imported("digraph { a [Size=2]; b }").account();
    assert!(account.ends_with("from the “size” attribute. One task has none, and costs 0."));
    assert!(imported("digraph { a }").account().ends_with("no costs, so each task costs 1."));
}

#[test]
fn only_a_number_in_parentheses_or_with_a_unit_ends_a_label_as_a_cost() {
    check(&labelled(&["A (3)", "B(2.5)", "step 2 ( 4 )"]), "A=3, B=2.5, step 2=4 |");
    check(
        &labelled(&["A: 3 ms", "B 2ms", "C (4 Milliseconds)", "5ms"]),
        "A=3 ms, B=2 ms, C=4 ms, t3=5 ms |",
    );
    check(
        &labelled(&["task 7", "gemm(2,1)", "(3) first", "3D", "x2s", "2 cats"]),
        "task 7=1, gemm(2,1)=1, (3) first=1, 3D=1, x2s=1, 2 cats=1 |",
    );
    check(&labelled(&["fib(3)", "fib(2)"]), "fib(3)=1, fib(2)=1 |");
}

#[test]
fn units_come_to_the_shortest() {
    check(&labelled(&["a 1.1 h", "b 30 min", "c (2 days)"]), "a=66 min, b=30 min, c=2880 min |");
    check(&labelled(&["a (2 s)", "b (3)"]), "a=2 s, b=3 s |");
    check_refusal(&labelled(&["a 2 s", "b 1 h", "c (3)"]), Some(4), "needs a unit");
}

#[test]
fn fractions_and_large_costs_add_up_exactly() {
    let work = |costs: [&str; 2]| {
        let read = imported(&format!("digraph {{ a [cost={}] b [cost={}] }}", costs[0], costs[1]));
        (read.graph.unit().digits(read.graph.work()), read.costs.is_rounded)
    };
    assert_eq!(work(["0.1", "0.2"]), ("0.3".into(), false));
    assert_eq!(work(["1e-9", "2"]), ("2.000000001".into(), false));
    assert_eq!(work(["1000000000000001", "1"]), ("1000000000000002".into(), false));
    assert_eq!(work(["3e20", "1E+21"]), ("1300000000000000000000".into(), false));
    assert_eq!(work(["1e20", "0.5"]), ("100000000000000000000".into(), true));
    assert_eq!(work(["0", "0"]), ("0".into(), false));
}

#[test]
fn a_bad_cost_names_its_line_and_its_task() {
    let flaws = [
        ("-3", "“-3” of “b” is negative"),
        ("soon", "not a number"),
        ("nan", "not a number"),
        ("\"3 parsecs\"", "not a number"),
        ("\"1,5\"", "comma"),
        ("1,5", "comma"),
        ("1e999", "limit"),
    ];
    for (cost, part) in flaws {
        check_refusal(&format!("digraph {{\na -> b\nb [cost={cost}]\n}}"), Some(3), part);
    }
    check_refusal(&labelled(&["a (1)", "b (-1)"]), Some(3), "negative");
    check_refusal(&labelled(&["a 1,5 s"]), Some(2), "comma");
}
