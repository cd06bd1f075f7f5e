//! A program that goes wrong ends with a message in plain words, and where possible its line.

use host::{Fault, Outcome, Settings};

use crate::run_text;

/// The body starts on line 2.
fn fault_of(body: &str) -> Fault {
    let headers = ["assert", "pthread", "stdio", "stdlib", "string"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let text = format!("{includes}int main(int argc, char **argv) {{\n{body}\n}}");
    match run_text(&text, Settings::default(), &mut ()).0 {
        Outcome::Fault(mut fault) => {
            fault.location.line = fault.location.line.saturating_sub(headers.len() as u32);
            fault
        }
        outcome => panic!("{body}: {outcome:?}"),
    }
}

#[track_caller]
fn check(body: &str, start: &str, line: u32) {
    let Fault { message, location } = fault_of(body);
    assert!(message.starts_with(start), "{message}");
    assert_eq!(location.line, line, "{message}");
}

#[test]
fn failed_assertions_and_abort() {
    check("assert(argc == 1);\nassert(argc > 1);", "assertion failed: argc > 1", 3);
    check("\nabort();", "the program called abort", 3);
}

#[test]
fn misuse_of_the_heap() {
    check("char *p = malloc(8);\nfree(p);\nfree(p);", "double free", 4);
    check("char *p = malloc(99999);\nfree(p);\np = realloc(p, 1);", "double free", 4);
    check("char *p = calloc(64, 1);\nfree(p + 32);", "bad free", 3);
}

#[test]
fn bad_pointers_given_to_libc() {
    check("\nreturn atoi(argv[1]);", "null pointer", 3);
    check("\nsscanf(\"1\", \"%d\", argc);", "null pointer", 3);
    check("\nputs((char *)0x7f000000);", "wild pointer", 3);
    check("FILE *f = fopen(\"none\", \"r\");\nfgetc(f);", "null pointer: the FILE is NULL", 3);
}

#[test]
fn misuse_of_a_mutex() {
    let mutex = "pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;";
    check(&format!("{mutex} pthread_mutex_lock(&m);\npthread_mutex_lock(&m);"), "deadlock", 3);
    check(&format!("{mutex}\npthread_mutex_unlock(&m);"), "this mutex is unlocked", 3);
}

#[test]
fn a_huge_field_is_refused() {
    check("printf(\"%2000000000d\", 1);", "one call of printf is limited to 64 MiB", 2);
}

#[test]
fn traps_are_put_in_plain_words() {
    check("\nreturn main(argc, argv) + main(argc, argv);", "runaway recursion", 3);
    assert!(fault_of("return *(int *)0x7f000000;").message.starts_with("wild pointer"));
    check("void (*f)(void) = 0;\nf();", "bad function pointer", 3);
    check("\nreturn 1 / (argc - 1);", "division by zero", 3);
}
