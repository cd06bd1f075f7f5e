//! Generated code makes functions that no person would write.

use compiler::abi::Flavour;
use host::{Outcome, Settings};

use crate::{build, file, run};

fn status_of(body: &str, flavour: Flavour) -> Outcome {
    let text = format!("int main(int one, char **argv) {{ int sum = 0; {body} return sum; }}");
    run(&build(&[file("main.c", &text)], flavour), Settings::default(), &mut ()).0
}

#[test]
fn more_variables_than_an_engine_has_locals() {
    let body =
        "{ int a = sum + 1, b = a + 1, c = b + 1, d = c + 1; if (one) sum = a - b - c + d + a; }";
    assert_eq!(status_of(&body.repeat(8000), Flavour::Serial), Outcome::Exited(8000));
}

#[test]
fn a_tangle_of_gotos_visits_each_label_once() {
    const LABELS: usize = 401;
    let step = |label: usize| {
        let (next, never) = ((label + 150) % LABELS, label * label % LABELS);
        let onward = if next == 0 { "end".to_owned() } else { format!("l{next}") };
        format!("l{label}: sum += {label}; if (!one) goto l{never}; if (one) goto {onward};")
    };
    let body = (0..LABELS).map(step).collect::<String>() + "end:;";
    for flavour in [Flavour::Serial, Flavour::Instrumented] {
        assert_eq!(status_of(&body, flavour), Outcome::Exited((0..LABELS as i32).sum()));
    }
}
