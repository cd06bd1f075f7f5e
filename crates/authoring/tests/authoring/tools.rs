//! The facts and views of the race detector and the profiler.

use crate::drafts::{build, prose};

fn figure(keys: &str) -> String {
    format!("```figure\nid = 'it'\ntitle = 'It'\ncaption = 'It.'\n{keys}\n```\n\n")
}

#[test]
fn prose_can_name_a_race_s_lines() {
    let facts = "{{it.races}} {{it.race_first_line}} {{it.race_second_line}} {{it.fault_line}}";
    assert!(prose(&(figure("example = 'race-sync'") + facts)).contains("1 19 21 0"));
}

#[test]
fn prose_can_give_a_line_s_share() {
    let one_leaf = figure("example = 'race-sync'\nsliders = { N = 64, GRAIN = 64 }");
    let facts = "{{it.top_work_line}} {{it.work_share_14 == it.span_share_14}}";
    assert!(prose(&(one_leaf + facts)).contains("14 1"));
}

#[test]
fn the_other_order_needs_a_race() {
    let of =
        |example| build(&figure(&format!("example = '{example}'\nviews = ['other-order']")), &[]);
    assert!(of("race-sync").is_ok());
    assert!(of("fib").is_err());
}
