//! The build script's checks, on content with mistakes in it.

#![allow(dead_code, unused_imports, reason = "these are parts of the build script")]

#[path = "../build/check.rs"]
mod check;
#[path = "../src/language/mod.rs"]
mod language;
#[path = "../build/schema.rs"]
mod schema;

const SOURCE: &str = "#define N 4  // slider 1..9\n";
const TOML: &str = r#"order = 1
title = "A"
summary = "B"
try = []
workers = 4
[[question]]
id = "next"
change = { N = "N + 1", policy = "static" }
prompt = "What is the work for {new.N}?"
answer = "new.work"
hint = "It is {work} now."
solution = "It is {answer}."
"#;

fn problems(source: &str, toml: &str) -> Vec<String> {
    check::example("a", source, toml).err().unwrap_or_default()
}

#[track_caller]
fn check_edit(from: &str, to: &str, expected: &str) {
    let problems = problems(SOURCE, &TOML.replace(from, to));
    assert!(problems.iter().any(|problem| problem.starts_with(expected)), "{problems:?}");
}

#[test]
fn good_content_passes() {
    assert_eq!(problems(SOURCE, TOML), [""; 0]);
}

#[test]
fn each_mistake_is_reported_at_its_line() {
    check_edit("workers = 4", "workers = 0", "a.toml:5: give 1 to 256 workers");
    check_edit("hint", "hnit", "a.toml:11: unknown field `hnit`");
    check_edit("new.work", "new.wrok", "a.toml:10: nothing is called `new.wrok`");
    check_edit("{work}", "{answer}", "a.toml:11: nothing is called `answer`");
    check_edit("{answer}", "{answer", "a.toml:12: a `{` is never closed");
    check_edit("{ N =", "{ M =", "a.toml:8: `M` is not P, policy or a slider");
    check_edit("static", "statik", "a.toml:8: the policies are steal, ");
    check_edit("change =", "#", "a.toml:9: nothing is called `new.N`");
    check_edit("answer =", "#", "a.toml:7: give an `answer`, or at least two options");
    let options = r#"option = [{ text = "a", right = true }, { text = "b" }] #"#;
    check_edit("answer =", options, "a.toml:10: an option that can be wrong needs a `reply`");
}

#[test]
fn a_long_line_of_source_is_reported() {
    let source = format!("{SOURCE}{}\n", "/".repeat(56));
    assert_eq!(problems(&source, TOML), ["a.c:2: the editor has room for 55 columns"]);
}
