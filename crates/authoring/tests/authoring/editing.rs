//! Honest edits pass, in whatever style, and short cuts do not.

use protocol::course::{Assessment, Attempt, Mark};

use crate::drafts::Sitting;

const PROGRAM: &str = r#"#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>
#define N 200  // slider 1..500
long squares[N];
void fill(void) { for (int i = 0; i < N; i++) squares[i] = (long)i * i % 1009; }
int main(void) {
  /* before */ wsp_getworkspan();
  fill();
  wsp_getworkspan(); /* after */
  printf("%ld\n", squares[N - 1]);
}
"#;
const LOOP: &str = "for (int i = 0; i < N; i++)";
const PARALLEL: (&str, &str) = (LOOP, "cilk_for (int i = 0; i < N; i++)");

fn check(edits: &[(&str, &str)]) -> Assessment {
    let edit = |edits: &[(&str, &str)]| {
        edits.iter().fold(PROGRAM.to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        })
    };
    let keys = "kind = 'edit'\nreference = 'solved.c'\nhidden = [{ sliders = { N = 37 } }]\n\
                goals = [{ holds = 'span <= start.span / 4', text = 'Span' }]\n[setup]\nprogram = 'fill.c'";
    let solved = edit(&[PARALLEL]);
    let files = [("chapters/01-draft/fill.c", PROGRAM), ("chapters/01-draft/solved.c", &solved)];
    Sitting::new(keys, &files).check(Attempt::Edit(edit(edits)))
}

#[track_caller]
fn check_fails(edits: &[(&str, &str)], reason: &str) {
    let Assessment { mark, reply, conditions, .. } = check(edits);
    let unmet = conditions.into_iter().filter(|it| !it.is_met).map(|it| it.text.0);
    let reasons: Vec<_> = unmet.chain([reply.0]).collect();
    assert!(mark == Mark::Wrong && reasons.iter().any(|it| it.contains(reason)), "{reasons:?}");
}

#[test]
fn an_edit_unlike_the_reference_is_accepted() {
    let strided = "for (int k = 0; k < 8; k++) cilk_spawn part(k); }\n\
                   void part(int k) { for (int i = k; i < N; i += 8)";
    let edits = [(LOOP, strided), ("long squares", "void part(int);\nlong squares")];
    assert_eq!(check(&edits).mark, Mark::Right);
}

#[test]
fn the_verdict_quotes_what_the_goals_are_about_and_no_safeguard_that_holds() {
    let Assessment { reply, conditions, .. } = check(&[]);
    assert!(reply.0.starts_with("As it stands, the span is "), "{}", reply.0);
    assert!(!reply.0.contains("work"), "{}", reply.0);
    assert_eq!(conditions.len(), 1);
}

#[test]
fn printing_the_answer_fails_on_a_hidden_input() {
    check_fails(&[PARALLEL, ("squares[N - 1]", "250L")], "inputs that you were not shown");
    check_fails(&[PARALLEL, ("  // slider 1..500", "")], "Leave the slider lines");
    check_fails(&[PARALLEL, ("N 200", "N 20")], "Leave the slider lines");
}

#[test]
fn the_work_cannot_be_deleted_or_padded() {
    check_fails(&[("int i = 0", "int i = N - 1")], "neither dropped nor padded");
    let padded = "cilk_for (int k = 0; k < 9; k++) cilk_for (int i = 0; i < N; i++)";
    check_fails(&[(LOOP, padded)], "neither dropped nor padded");
}

#[test]
fn the_work_cannot_leave_the_region() {
    let reason = "between the two region marks";
    check_fails(&[PARALLEL, ("wsp_getworkspan(); /* after */", "")], reason);
    check_fails(&[PARALLEL, ("/* before */", "fill();")], reason);
    check_fails(&[("  fill();", ""), ("/* after */", "fill();")], reason);
}

#[test]
fn a_race_fails_even_though_a_serial_run_prints_the_right_answer() {
    let shared = ("squares[i] = (long)i * i % 1009;", "squares[N - 1] = (long)i * i % 1009;");
    check_fails(&[PARALLEL, shared], "It has no races");
    check_fails(&[PARALLEL, shared], "Line 6 races with itself on");
}

#[test]
fn a_reducer_must_also_be_right_when_its_views_merge() {
    let assess = |reduce: &str| {
        let reducer = format!(
            "void unset(void *view) {{ *(long *)view = -1; }}\n\
             void keep(void *left, void *right) {{ {reduce} }}\n\
             long cilk_reducer(unset, keep) last;"
        );
        check(&[
            PARALLEL,
            ("long squares[N];", &reducer),
            ("squares[i]", "last"),
            ("squares[N - 1]", "last"),
        ])
    };
    assert_eq!(assess("*(long *)left = *(long *)right;").mark, Mark::Right);

    let conditions = assess("*(long *)right = *(long *)left;").conditions;
    let unmet: Vec<_> = conditions.iter().filter(|it| !it.is_met).map(|it| &it.text.0).collect();
    assert_eq!(unmet, ["Any reducers in it give the same result after steals"]);
}

#[test]
fn a_broken_edit_is_told_why() {
    check_fails(&[("i * i", "i * <j>")], "does not compile: line 6");
    check_fails(&[PARALLEL, ("% 1009", "% 1008")], "prints what the original prints");
    check_fails(&[("% 1009", "% (N - 37)")], "not shown. The program has a fault at line 6");
    check_fails(&[("  fill();", "for (;;) fill();")], "still running");
}
