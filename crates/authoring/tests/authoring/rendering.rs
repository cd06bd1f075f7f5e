//! What an author's Markdown becomes.

use protocol::course::{Control, FigureKind, Law};

use crate::drafts::{build, prose};

const FIB: &str =
    "```figure\nid = 'fib-4'\ntitle = 'T'\ncaption = 'C'\nexample = 'fib'\nsliders = { N = 4 }\n";

#[test]
fn numbers_are_computed_in_prose_math_and_code() {
    let body = format!(
        "{{{{fib_4.work}}}} `f({{{{fib_4.span[N = 5]}}}})` $x^{{{{3 * 4}}}}$\n\n{FIB}```\n"
    );
    let expected = "<p>17 <code>f(10)</code> <math><msup><mi>x</mi><mn>12</mn></msup></math></p>";
    assert_eq!(prose(&body), expected);
}

#[test]
fn terms_and_links_are_resolved() {
    let body = "[[Critical paths]], [[span|depth]], [a](chapter:draft), [b](lab:fib)";
    let term = |id| format!("<button type=\"button\" class=\"term\" data-term=\"{id}\">");
    let expected = format!(
        "<p>{}Critical paths</button>, {}depth</button>, \
         <a href=\"#/learn/draft\">a</a>, <a href=\"#/lab/fib\">b</a></p>",
        term("critical-path"),
        term("span"),
    );
    assert_eq!(prose(body), expected);
    assert_eq!(build(body, &[]).unwrap().terms.len(), 2);
}

#[test]
fn an_equation_stands_outside_its_paragraph() {
    let equation =
        "<div class=\"equation\" tabindex=\"0\"><math display=\"block\"><mi>x</mi></math></div>";
    assert_eq!(prose("So $$x$$ holds."), format!("<p>So </p>{equation}<p> holds.</p>"));
    assert_eq!(prose("$$x$$"), equation);
}

#[test]
fn asides_and_listings_have_their_classes() {
    assert!(prose("> [!WARNING]\n> No.").starts_with("<div class=\"aside trap\" role=\"note\">"));
    assert!(prose("```c fib.c 9-17\n```").contains("<span class=\"c-cilk\">cilk_spawn</span>"));
    assert!(prose("```c\n#define N {{100 * 1000:0}}\n```").contains(">100000<"));
}

#[test]
fn a_pair_shares_what_its_sides_do_not_change() {
    let sides = "left = { label = 'A' }\nright = { label = 'B', policy = 'queue' }";
    let chapter = build(&format!("{FIB}{sides}\ncontrols = ['P 2..6']\n```"), &[]).unwrap();
    let FigureKind::Run(run) = &chapter.figures().next().unwrap().kind else { panic!() };
    assert_eq!(run.panes[0].setup.subject, run.panes[1].setup.subject);
    assert_eq!(
        run.panes.iter().map(|it| it.setup.schedule.policy.key()).collect::<Vec<_>>(),
        ["steal", "queue"]
    );
    assert_eq!(run.controls, [Control::Workers { min: 2, max: 6 }]);
}

#[test]
fn a_law_needs_no_program() {
    let body =
        "```figure\nid = 'a'\ntitle = 'T'\ncaption = 'C'\nlaw = 'gustafson'\nserial = '1 / 4'\n```";
    let law = Law::Gustafson { serial_fraction: 0.25, workers: 8 };
    assert_eq!(build(body, &[]).unwrap().figures().next().unwrap().kind, FigureKind::Law(law));
}
