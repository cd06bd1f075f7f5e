use analysis::{Analysis, BURDEN, Measure};
use compiler::abi::event;
use models::graph::GraphError;

use crate::script::{Script, analyse};

fn unit(analysis: &Analysis) -> (u64, u64) {
    (analysis.totals.unit.work, analysis.totals.unit.span)
}

#[test]
fn a_marked_fib_of_4_has_the_textbook_work_and_span() {
    let analysis = Script::default().work(500).mark().work(3).call_fib(4).mark().work(500).end();
    assert_eq!(unit(&analysis), (17, 8));
    assert_eq!(analysis.totals.operations.work, 3 + 17);
}

#[test]
fn any_other_call_ends_a_strand() {
    assert_eq!(unit(&Script::default().call_fib(4).end()), (18, 9));
    assert_eq!(unit(&Script::default().mark().work(1000).call_fib(4).mark().end()), (18, 9));
    assert_eq!(unit(&Script::default().mark().call_fib(4).call_fib(4).mark().end()), (34, 16));
}

#[test]
fn the_region_runs_from_the_first_mark_to_the_last() {
    let mut script = Script::default();
    script.call_fib(3).mark().work(5).mark().work(7).mark().call_fib(3);
    let analysis = script.end();
    assert_eq!((unit(&analysis), analysis.totals.operations.work), ((1, 1), 12));
}

#[test]
fn a_mark_beside_a_child_bounds_nothing() {
    let mut script = Script::default();
    script.work(1).child(0, 10).mark().send(event::SPAWN, 0).mark().send(event::CHILD_END, 0);
    assert_eq!(script.sync(0).work(100).end().totals.operations.work, 111);
}

#[test]
fn a_lone_mark_opens_the_region_only_if_a_spawn_follows() {
    assert_eq!(unit(&Script::default().call_fib(3).mark().call_fib(4).end()), (17, 8));
    assert_eq!(unit(&Script::default().call_fib(4).mark().end()), (18, 9));
}

#[test]
fn a_spawn_and_sync_cost_the_burden_once() {
    let analysis = Script::default().work(1).child(0, 30).work(20).sync(0).work(2).end();
    let expected = Measure { work: 53, span: 33, burdened_span: 33 + BURDEN };
    assert_eq!(analysis.totals.operations, expected);
}

#[test]
fn an_inner_scope_does_not_wait_for_an_outer_child() {
    let analysis = Script::default().child(1, 100).child(2, 10).sync(2).work(50).sync(1).end();
    assert_eq!(analysis.totals.operations.span, 100);
}

#[test]
fn a_run_that_is_cut_anywhere_still_has_a_graph() {
    let mut script = Script::default();
    script.mark().call_fib(5).mark();
    for length in 0..script.events.len() {
        assert!(analyse(&script.events[..length]).graph.is_ok());
    }
}

#[test]
fn only_the_region_counts_towards_the_limit() {
    let too_large = Script::default().mark().call_fib(27).mark().end();
    assert_eq!(unit(&too_large), (1_271_241, 54));
    assert_eq!(too_large.graph, Err(GraphError::TooLarge));

    let between = Script::default().call_fib(27).mark().call_fib(4).mark().call_fib(27).end();
    assert_eq!(between.graph.unwrap().strand_count(), 17);
}
