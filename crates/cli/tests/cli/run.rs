use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::time::SystemTime;

use crate::{ENDLESS, FIB, Folder};

fn main_with(body: &str) -> Folder {
    let headers = "#include <stdio.h>\n#include <time.h>\n";
    Folder::with("a.c", format!("{headers}int main(int argc, char **argv) {{\n{body}\n}}\n"))
}

#[test]
fn output_is_raw_and_the_status_is_the_programs() {
    let folder =
        main_with(r#"fwrite("\0\377\r\n", 1, 4, stdout); fputs("oh", stderr); return 259;"#);
    let run = folder.spanlab("run a.c");
    assert_eq!((run.status, &run.stdout[..], &run.stderr[..]), (3, &b"\0\xff\r\n"[..], "oh"));
}

#[test]
fn output_is_not_cut_short() {
    let run = main_with(r#"printf("%3000000d", 1);"#).spanlab("run a.c");
    assert_eq!(run.stdout.len(), 3_000_000);
}

#[test]
fn arguments_and_defines_reach_the_program() {
    let folder = main_with("for (int i = 0; i < argc; i++) puts(argv[i]);").and("fib.c", FIB);
    folder.spanlab("run a.c -- -n 3 --json").assert_prints(0, "./a\n-n\n3\n--json\n");
    folder.spanlab("run fib.c -D N=10").assert_prints(0, "55\n");
    folder.spanlab("run -DN=5+6 fib.c").assert_prints(0, "89\n");
    folder.spanlab("run fib.c -D 3=N").assert_says(2, "a macro's name");
}

#[test]
fn each_line_of_input_is_answered_before_the_next_is_sent() {
    let folder = main_with(r#"for (double x; scanf("%lf", &x) == 1;) printf("%g\n", 2 * x);"#);
    let mut child = folder.command("run a.c").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("1.25\n", "2.5"), ("\n  21\n", "42")] {
        stdin.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn long_input_is_not_split_inside_a_number() {
    let body = r#"double sum = 0, x; while (scanf("%lf", &x) == 1) sum += x; printf("%g", sum);"#;
    main_with(body).spanlab_with_input("run a.c", &"0.1250 ".repeat(8000)).assert_prints(0, "1000");
}

#[test]
fn only_files_below_the_folder_or_among_the_arguments_can_be_read() {
    let body = r#"FILE *file = fopen(PATH, "r"); putchar(file ? getc(file) : '-');"#;
    let folder = main_with(body).and("data/in.txt", "x");
    folder.spanlab(r#"run a.c -D PATH="data/in.txt""#).assert_prints(0, "x");
    folder.spanlab(r#"run a.c -D PATH="data/../a.c""#).assert_prints(0, "-");
    folder.spanlab("run a.c -D PATH=argv[1] -- data/../a.c").assert_prints(0, "#");
}

#[test]
fn files_are_written_only_on_request() {
    let body = r#"fputs("new", fopen("log.txt", "a")); fputs("no", fopen("data/../a.c", "w"));"#;
    let folder = main_with(body).and("log.txt", "old ").and("data/in.txt", "");
    let read = |name| fs::read_to_string(folder.0.join(name)).unwrap();
    folder.spanlab("run a.c").assert_says(0, "--write-files");
    assert_eq!(read("log.txt"), "old ");
    folder.spanlab("run a.c --write-files").assert_says(0, "outside the current folder");
    assert_eq!(read("log.txt"), "old new");
    assert!(read("a.c").contains("main"));
}

#[test]
fn the_clock_is_real() {
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let (before, run) = (now(), main_with(r#"printf("%ld", time(NULL));"#).spanlab("run a.c"));
    assert!((before..=now()).contains(&run.text().parse().unwrap()));
}

#[test]
fn a_fault_shows_its_line_after_the_output_so_far() {
    let run = main_with("puts(\"begun\");\nreturn *argv[argc];").spanlab("run a.c");
    run.assert_prints(134, "begun\n");
    run.assert_says(134, "null pointer");
    run.assert_says(134, "a.c:5");
}

#[test]
fn the_time_limit_ends_an_endless_loop() {
    Folder::with("a.c", ENDLESS).spanlab("run a.c --time-limit 0.2").assert_says(124, "time limit");
}

#[test]
fn memory_can_be_raised() {
    let folder = Folder::with("a.c", "char big[20 << 20]; int main(void) { return big[5]; }");
    folder.spanlab("run a.c --memory 16").assert_says(2, "MiB");
    folder.spanlab("run a.c --memory 64").assert_prints(0, "");
}
