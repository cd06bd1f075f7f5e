//! A `fib.c` as tutorials write it, with no arguments given.

use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, source};

fn fib_with(choose_n: &str) -> Setup {
    source(&format!(
        r#"#include <cilk/cilk.h>
        #include <stdio.h>
        #include <stdlib.h>
        int fib(int n) {{
          if (n < 2) return n;
          int x = cilk_spawn fib(n - 1);
          int y = fib(n - 2);
          cilk_sync;
          return x + y;
        }}
        int main(int argc, char *argv[]) {{
          {choose_n}
          printf("fib(%d) = %d\n", n, fib(n));
          return 0;
        }}"#
    ))
}

const WITH_USAGE: &str = r#"if (argc != 2) { fprintf(stderr, "usage\n"); return 1; }
    int n = atoi(argv[1]);"#;

#[test]
fn a_size_is_assumed_when_the_program_shows_nothing_without_one() {
    let mut lab = Lab::new();
    for choose_n in [WITH_USAGE, "int n = atoi(argv[1]);", "int n = argc > 1 ? atoi(argv[1]) : 42;"]
    {
        let setup = fib_with(choose_n);
        let picture = lab.picture(&setup);
        assert_eq!(picture.report.execution.unwrap().output, "fib(10) = 55\n");
        assert!(picture.drawing.is_some() && picture.notices[0].contains("it was given 10"));

        let program = setup.program().unwrap().clone();
        let build = ask!(lab, Build, BuildRequest::new(program, vec![Flavour::Traced]));
        assert_eq!(build.arguments, ["10"]);
    }
}

#[test]
fn the_programs_own_default_and_the_readers_arguments_are_respected() {
    let mut lab = Lab::new();
    let own_default = fib_with("int n = argc > 1 ? atoi(argv[1]) : 7;");
    let given = fib_with(WITH_USAGE).edit_program(|program| program.arguments = vec!["7".into()]);
    for setup in [own_default, given] {
        let picture = lab.picture(&setup);
        assert_eq!(picture.report.execution.unwrap().output, "fib(7) = 13\n");
        assert_eq!(picture.notices, [""; 0]);
    }
    assert_eq!(lab.runs(), 2);
}

#[test]
fn a_larger_size_is_assumed_for_timing() {
    let setup = source(
        "#include <cilk/cilk.h>
        #include <stdlib.h>
        void spin(int n) { for (volatile long i = 0; i < 1L << n; i++) {} }
        int main(int argc, char **argv) { cilk_spawn spin(atoi(argv[1]) * 23 / 20); }",
    );
    let program = Program { size: Size::Large, ..setup.program().unwrap().clone() };
    let build = ask!(Lab::new(), Build, BuildRequest::new(program, vec![]));
    assert_eq!(build.arguments, ["20"]);
}
