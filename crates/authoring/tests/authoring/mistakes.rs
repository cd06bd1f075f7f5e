//! Each mistake fails the build, at its line. Here that is the line with `!!` in it.

use crate::drafts::{EXERCISE, build};

const FIRST_LINE: usize = 7;
const FIGURE: &str = "```figure\nid = 'f'\ntitle = 'T'\ncaption = 'C'\n";

#[track_caller]
fn check(body: &str, expected: &str) {
    let line = FIRST_LINE + body.lines().position(|line| line.contains("!!")).unwrap();
    let files = [("chapters/01-draft/broken.c", "int main(void) {\n  return x;\n}\n")];
    let mistakes = build(&body.replace("!!", ""), &files).unwrap_err();
    let found = mistakes[0].to_string();
    assert!(found.contains(&format!("chapter.md:{line}: ")) && found.contains(expected), "{found}");
}

#[track_caller]
fn check_figure(keys: &str, expected: &str) {
    let opening = if keys.contains("!!") { FIGURE.to_owned() } else { format!("!!{FIGURE}") };
    check(&format!("Text.\n\n{opening}{keys}\n```\n"), expected);
}

#[track_caller]
fn check_exercise(keys: &str, expected: &str) {
    let start = if keys.contains("!!") { "" } else { "!!" };
    check(&format!("{start}{EXERCISE}prompt = 'Q'\nsolution = 'A'\n{keys}\n```\n"), expected);
}

#[test]
fn in_prose() {
    for (line, expected) in [
        ("A [[spam]].", "`spam` is not in the glossary"),
        ("See [it](chapter:nowhere).", "there is no chapter `nowhere`"),
        ("See [it](lab:nothing).", "there is no example `nothing`"),
        ("See [it](other.md).", "a link starts with"),
        (r"So $\frak{1}{ {{2}} } \oops$.", "this math cannot be read"),
        ("So $x + 1.", "opens or closes no math"),
        ("It is {{span}}.", "nothing is called `span`"),
        ("It is {{nowhere.work}}.", "nothing is called `nowhere.work`"),
        ("It is {{1 +}}.", "expected a number"),
        ("Use <stdio> here.", "reads as HTML"),
        ("# Title", "headings start at ##"),
        ("```c fib.c 90-99\n```", "give lines"),
    ] {
        check(&format!("The [[span]] is {{{{1 + 1}}}},\nspam and all.\n\n!!{line}\n"), expected);
    }
}

#[test]
fn in_a_figure() {
    check_figure("!!example = 'fob'", "there is no example `fob`");
    check_figure("!!program = 'gone.c'", "there is no `gone.c` beside the chapter");
    check_figure("program = 'broken.c'", "does not compile: line 2");
    check_figure("example = 'fib'\n!!view = []", "unknown field `view`");
    check_figure("example = 'fib'\n!!views = ['grpah']", "unknown variant `grpah`");
    check_figure("example = 'fib'\n!!controls = ['M']", "there is no slider `M`");
    check_figure("example = 'fib'\n!!controls = ['P 8..9']", "opens at 4");
    check_figure("example = 'fib'\n!!policy = 'lazy'", "none of the policies");
    check_figure("example = 'fib'\npolicy = 'static'", "no cilk_for");
    check_figure("example = 'fib'\nsliders = { N = 99 }", "N goes from 1 to 25");
    check_figure("graph = 'A -> B -> A'", "cycle");
    check_figure("graph = 'A'\n!!priority = 'B'", "there is no task `B`");
    check_figure("!!law = 'moore'", "the laws are");
    check(&format!("{FIGURE}graph = 'A'\n```\n!!{FIGURE}graph = 'B'\n```"), "has the id `f`");
    check(&format!("{FIGURE}graph = 'A'\n```\n!!{{{{f.wrok}}}}"), "nothing is called `wrok`");
}

#[test]
fn in_an_exercise() {
    let number =
        |keys: &str, expected| check_exercise(&format!("kind = 'number'\n{keys}"), expected);
    number("", "needs an `answer`");
    number("!!answer = 'wrok'", "nothing is called `wrok`");
    number("!!answer = '1 / (x - 3)'\nvary = { x = '1..4' }", "comes to inf (seed ");
    number("!!answer = 'a'\nlet = { a = 'b', b = 'a' }", "depends on itself");
    number("answer = 'x'\nvary = { x = '1..4' }\n!!require = ['x > 9']", "none of 2000 draws");
    number("answer = 'x'\nvary = { x = '1..9' }", "give only 1 different");
    number("answer = 1\n!!rules = 'steal'", "only a schedule");
    check_exercise("kind = 'path'", "needs a `[setup]`");
    check_exercise("kind = 'path'\n!!answer = 1", "takes no `answer`");
    let options = "kind = 'choice'\noptions = [\n{ text = 'a', right = true },\n";
    check_exercise(&format!("{options}!!{{ text = 'b' }}]"), "needs a `reply`");
    check_exercise(&format!("{options}{{ text = 'b', right = true }}]"), "not 2 of 2");
    let long = "kind = 'number'\nanswer = 1\nprompt = 'Q'\nsolution = '''\nOne,\n\n!!{{two}}'''";
    check(&format!("{EXERCISE}{long}\n```"), "nothing is called `two`");
}

#[test]
fn a_target_must_be_reachable_and_not_yet_reached() {
    let tune = |goal: &str, setting: &str| {
        let figure = "[figure]\nexample = 'fib'\nworkers = 2\ncontrols = ['P 1..8']";
        format!("kind = 'tune'\ngoals = [{{ holds = '{goal}', text = 'G' }}]\n{setting}\n{figure}")
    };
    check_exercise(&tune("speedup > 3", "settings = { P = 8 }"), "worked answer is not accepted");
    check_exercise(&tune("speedup > 1", "settings = { P = 8 }"), "should be wrong");
    check_exercise(&tune("speedup > 3", "!!settings = { N = 9 }"), "cannot set N");
}

#[test]
fn in_the_glossary() {
    let mistakes = build("", &[("glossary/z.toml", "grain = 'G'\nSpan = 'Again'")]).unwrap_err();
    assert!(mistakes[0].to_string().ends_with("z.toml:2: this term is already in the glossary"));
}
