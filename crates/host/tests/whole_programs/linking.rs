//! The linker, and the compiler's entry point.

use compiler::abi::Flavour;
use compiler::source::SourceFile;
use compiler::{Program, compile};
use host::{Outcome, Settings};

use crate::{build, describe, file, run};

fn files(texts: &[&str]) -> Vec<SourceFile> {
    texts.iter().zip(["a.c", "b.c"]).map(|(text, name)| file(name, text)).collect()
}

fn errors(texts: &[&str]) -> String {
    describe(&files(texts), &compile(&files(texts), &[]).expect_err("it compiled"))
}

fn status(texts: &[&str]) -> Outcome {
    run(&build(&files(texts), Flavour::Serial), Settings::default(), &mut ()).0
}

fn program(text: &str) -> Program {
    compile(&files(&[text]), &[("GRAIN".into(), "8".into())]).unwrap()
}

#[test]
fn problems_are_named_and_placed() {
    let calls_f = "int f(int);\nint main(void) { return f(1); }";
    assert_eq!(errors(&[calls_f]), "a.c:2: `f` is declared, but defined nowhere");
    assert_eq!(
        errors(&[calls_f, "int f(long x) { return x; }"]),
        "a.c:2: a call of `f` does not match its definition"
    );
    assert_eq!(
        errors(&[calls_f, "int f;"]),
        "a.c:2: `f` is declared here as a function, but defined as a variable"
    );
    assert_eq!(
        errors(&["int x = 1;", "\nint x = 2;"]),
        "b.c:2: `x` is defined in more than one file"
    );
    assert_eq!(errors(&["int x;"]), "a.c:1: the program has no `main` function");
    assert!(
        errors(&["typedef int FILE;\n#include <stdio.h>"]).starts_with("a.c:2: in this header")
    );
}

#[test]
fn a_tentative_definition_yields_to_a_real_one() {
    assert_eq!(status(&["int x; int main(void) { return x; }", "int x = 7;"]), Outcome::Exited(7));
}

#[test]
fn own_definitions_win_but_do_not_reach_libc() {
    let text = "int atoi(const char *); int abs(int x) { return 40; }
        int isdigit(int c) { return 0; } int main(void) { return abs(1) + atoi(\"2\"); }";
    assert_eq!(status(&[text]), Outcome::Exited(42));
}

#[test]
fn main_may_have_any_usual_form() {
    assert_eq!(status(&["void main() {}"]), Outcome::Exited(0));
    let recursive = "int n; int main(void) { return ++n < 5 ? main() : n; }";
    assert_eq!(status(&[recursive]), Outcome::Exited(5));
    let with_environment = "int main(int c, char **v, char **e) { return c + !*e; }";
    assert_eq!(status(&[with_environment]), Outcome::Exited(2));
}

#[test]
fn only_what_is_reached_is_kept() {
    let module =
        program("#include <stdio.h>\nvoid idle(void) {} int main() { puts(\"\"); }").module;
    assert!(module.find_function("puts").is_some());
    assert!(module.find_function("idle").is_none() && module.find_function("fopen").is_none());
}

#[test]
fn it_knows_whether_the_grain_matters() {
    let uses_grain = |pragma: &str| {
        let text = format!("int main() {{\n{pragma}\ncilk_for (int i = 0; i < 9; i++); }}");
        program(&text).uses_grain
    };
    assert!(uses_grain("") && uses_grain("#pragma cilk grainsize GRAIN"));
    assert!(!uses_grain("#pragma cilk grainsize 4"));
    assert!(!program("const int GRAIN = 3; int main() { return GRAIN; }").uses_grain);
}
