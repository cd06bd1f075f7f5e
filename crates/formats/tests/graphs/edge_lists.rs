use formats::graph::format_of;

use crate::{check, check_refusal};

pub const EDGES: &str = "from,to\nMix (2),\"Bake, slowly (30)\"\nHeat (5),Bake\nMix,é\nWash,\n";

#[test]
fn any_usual_separator_will_do() {
    for separator in [" ", "   ", "\t", ",", ", ", ";"] {
        let text = "# plan\na|b\n\na|c\nb|c\n".replace('|', separator);
        check(&text, "a=1, b=1, c=1 | a>b, a>c, b>c");
    }
    check("1 2\n1 3\n2 4", "1=1, 2=1, 3=1, 4=1 | 1>2, 1>3, 2>4");
    check("a,b,,\n,,,\nc,,,", "a=1, b=1, c=1 | a>b");
    check("\"a, \"\"b\"\"\" c", "a, \"b\"=1, c=1 | a, \"b\">c");
}

#[test]
fn headings_give_the_direction() {
    for headings in ["from,to", "Source,Target", "FromNodeId,ToNodeId", "Task,Successors"] {
        check(&format!("{headings}\na,b"), "a=1, b=1 | a>b");
    }
    for headings in ["Task,Depends on", "target,source", "id,predecessors"] {
        check(&format!("{headings}\na,b\nb,"), "a=1, b=1 | b>a");
    }
}

#[test]
fn what_a_spreadsheet_adds_is_no_task() {
    check("sep=,\nOur plan,\n\nfrom,to,remarks\na,b,soon\nfrom,to,remarks", "a=1, b=1 | a>b");
    check_refusal("a,b\nfrom,to\nb,c", Some(1), "above the headings");
    check_refusal("task,needs,duration\nb,a,3", Some(2), "“3” is a third");
    check_refusal("Mix,Bake\nmix,Wash", Some(2), "“mix” may be “Mix”");
}

#[test]
fn a_cost_is_given_once() {
    check("Mix (2),Bake (30)\nMix,Wash (1)", "Mix=2, Bake=30, Wash=1 | Mix>Bake, Mix>Wash");
    check("fib(2) fib(3)", "fib(2)=1, fib(3)=1 | fib(2)>fib(3)");
    check_refusal("Mix (2),Bake\nMix (3),Wash", Some(2), "“Mix” has another cost");
}

#[test]
fn a_table_that_could_mean_something_else_is_refused() {
    check_refusal("mix 2\nbake 30", Some(1), "may hold costs");
    check_refusal("threads,seconds\n1,40.2\n2,22.1", Some(1), "may hold costs");
    check_refusal("u,v\n1,2\n2,3", Some(1), "may be headings. Put “from,to”");
    check_refusal("task,owner\nmix,Ann", Some(1), "may be headings");
    check_refusal("3 2\n1 2\n1 3", Some(1), "may count the tasks");
    check("from to\n3 2\n1 2\n1 3", "3=1, 2=1, 1=1 | 3>2, 1>3, 1>2");
    check_refusal("task,needs\na,\nb,\nc,\"a, b\"", Some(4), "may be several tasks");
    check_refusal("a b 4\nb c 5", Some(1), "“4” is a third");
    check_refusal("a b\nb c d", Some(2), "“d” is a third");
    check_refusal("a,b\nb c", Some(2), "as the first row does");
}

#[test]
fn a_program_is_no_list_of_edges() {
    assert_eq!(format_of("#include <stdio.h>\nint main(void)\n{\n}"), None);
}
