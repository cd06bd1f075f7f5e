//! A short run is interpreted, and any other is compiled. No result may depend on which.

use crate::Folder;

/// Recursion deeper than the interpreter's stack changes the engine on a machine of any speed.
const DEEP: &str = "int depth(int n) { return n ? 1 + depth(n - 1) % 1000003 : 0; }\n";

#[test]
fn each_trap_is_named() {
    let text = "#include <limits.h>
        int endless(int n) { return n < 0 ? 0 : endless(n + 1) % 7 + endless(n + 2); }
        int large(int n) { volatile char room[1 << 20]; room[n] = 1; return large(n) + room[1]; }
        int main(int argc, char **argv) {
          volatile int least = INT_MIN, zero = argc - 1;
          int (*volatile nowhere)(void) = 0;
          return FAULT;
        }";
    let folder = Folder::with("a.c", text);
    for (fault, message) in [
        ("endless(0)", "runaway recursion"),
        ("large(0)", "stack overflow"),
        ("1/zero", "division by zero"),
        ("least/(zero-1)", "the most negative integer"),
        ("nowhere()", "bad function pointer"),
        ("*(int*)0x7ffffff0", "wild pointer"),
    ] {
        folder.spanlab(&format!("run a.c -D FAULT={fault}")).assert_says(134, message);
    }
    let fault = &folder.spanlab("check a.c --json -D FAULT=endless(0)").json()["fault"];
    assert!(fault["message"].as_str().unwrap().starts_with("runaway recursion"), "{fault}");
    assert_eq!(fault["line"], 2);
}

#[test]
fn a_program_that_reads_the_clock_is_compiled_and_prints_once() {
    let text = "#include <math.h>\n#include <stdio.h>\n#include <time.h>
        typedef float four __attribute__((vector_size(16)));
        int main(int argc, char **argv) {
          four x = {argc, 2, 3, 4}, y = x * x + x;
          printf(\"%g %g %.3f\", y[0], y[3], sin(argc));
          return time(NULL) < 1000;
        }";
    Folder::with("a.c", text).spanlab("run a.c").assert_prints(0, "2 20 0.841");
}

#[test]
fn the_heap_grows_up_to_the_limit() {
    let text = "#include <stdlib.h>
        int main(void) { int count = 0; while (malloc(10 << 20)) count++; return count; }";
    Folder::with("a.c", text).spanlab("run a.c --memory 64").assert_prints(5, "");
}

#[test]
fn a_run_that_starts_again_counts_nothing_twice() {
    let main = "#include <cilk/cilkscale.h>\n#include <stdio.h>\nint n, last, cells[64];
        int main(void) {
          scanf(\"%d\", &n);
          printf(\"%d\\n\", n);
          wsp_getworkspan();
          cilk_for (int i = 0; i < n; i++) last = cells[i];
          wsp_getworkspan();
          return depth(DEPTH) != DEPTH;
        }";
    let folder = Folder::with("a.c", format!("{DEEP}{main}"));
    for (command, keys) in [
        ("check", &["races", "work", "span", "output", "exit_status", "fault"][..]),
        ("schedule -P 3", &["tasks", "makespan", "fault"]),
        ("cache --sets 2 --ways 1 --line 16 -P 2", &["accesses", "misses", "fault"]),
    ] {
        let [shallow, deep] = [1, 250_000].map(|depth| {
            let line = format!("{command} a.c --json -D DEPTH={depth}");
            folder.spanlab_with_input(&line, "64").json()
        });
        assert!(shallow["fault"].is_null(), "{shallow}");
        for key in keys {
            assert_eq!(shallow.get(key).unwrap(), &deep[key], "{key} of {command}");
        }
    }
}
