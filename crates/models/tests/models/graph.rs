use models::graph::{CostModel, EdgeKind, Graph, GraphError, Lines, ProgramBuilder};
use models::{MAX_STRANDS, StrandId};
use proptest::prelude::*;

use crate::examples::{cilk_for, entry, fib, line, numbered, skewed_loop, tasks};
use crate::generators::{Statement, build, dag, seeded, statements};

/// Tries every path.
fn longest_path_from(graph: &Graph, strand: StrandId) -> u64 {
    let onwards = graph.successors(strand).iter().map(|&next| longest_path_from(graph, next));
    graph.cost(strand) + onwards.max().unwrap_or(0)
}

/// Tries every path.
fn leads_to(graph: &Graph, from: StrandId, to: StrandId) -> bool {
    from == to || graph.successors(from).iter().any(|&next| leads_to(graph, next, to))
}

/// Work and span from the program's text, with no graph.
fn work_and_span(statements: &[Statement]) -> (u64, u64) {
    let (mut work, mut clock, mut children_done) = (0, 0, 0);
    for statement in statements {
        let (more_work, span) = match statement {
            Statement::Work(cost) => (*cost, *cost),
            Statement::Sync => (0, children_done.max(clock) - clock),
            Statement::Call(body) | Statement::Scope(body) => work_and_span(body),
            Statement::Spawn(body) => {
                let (work, span) = work_and_span(body);
                children_done = children_done.max(clock + span);
                (work, 0)
            }
            Statement::Loop { iterations, grain, body } => {
                halving(*iterations, *grain, work_and_span(body))
            }
        };
        (work, clock) = (work + more_work, clock + span);
    }
    (work, clock.max(children_done))
}

fn halving(iterations: u64, grain: u64, body: (u64, u64)) -> (u64, u64) {
    if iterations <= grain {
        return (iterations * body.0, iterations * body.1);
    }
    let [left, right] = [iterations / 2, iterations.div_ceil(2)].map(|n| halving(n, grain, body));
    (2 + left.0 + right.0, 2 + left.1.max(right.1))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn span_is_the_longest_of_all_paths(graph in dag(14)) {
        let longest = graph.strands().map(|strand| longest_path_from(&graph, strand)).max();
        prop_assert_eq!(Some(graph.span()), longest);
        prop_assert!(graph.is_critical_path(&graph.critical_path()));
    }

    #[test]
    fn serial_work_is_in_the_strands_ordered_with_all_others(graph in dag(8)) {
        let are_ordered = |a, b| leads_to(&graph, a, b) || leads_to(&graph, b, a);
        let serial = graph.strands().filter(|&a| graph.strands().all(|b| are_ordered(a, b)));
        prop_assert_eq!(graph.serial_work(), serial.map(|strand| graph.cost(strand)).sum::<u64>());
    }

    #[test]
    fn a_program_has_the_work_and_span_of_its_text(statements in statements()) {
        let graph = build(&statements);
        prop_assert_eq!((graph.work(), graph.span()), work_and_span(&statements));
        prop_assert!(graph.is_critical_path(&graph.critical_path()));
        prop_assert!(graph.edges().all(|(from, to)| from < to));
    }
}

#[test]
fn a_diamond_is_serial_at_its_ends_and_a_shortcut_changes_nothing() {
    assert_eq!(tasks(&[1, 2, 4, 8], &[(1, 2), (1, 3), (2, 4), (3, 4)]).serial_work(), 9);
    assert_eq!(tasks(&[1, 2, 4], &[(1, 2), (2, 3), (1, 3)]).serial_work(), 7);
}

#[test]
fn fib_2_has_the_textbook_strands_and_edges() {
    let graph = fib(2);
    let names: Vec<_> = graph.strands().map(|strand| graph.name(strand)).collect();
    let expected =
        ["the start of fib(2)", "fib(1)", "the rest of fib(2)", "fib(0)", "fib(2) after its sync"];
    assert_eq!(names, expected);
    let edges: Vec<_> =
        graph.edges().map(|(from, to)| (from, to, graph.edge_kind(from, to))).collect();
    use EdgeKind::{Call, Continue, Join, Spawn};
    assert_eq!(edges, [(0, 1, Spawn), (0, 2, Continue), (1, 4, Join), (2, 3, Call), (3, 4, Join)]);
    assert_eq!(graph.lines(3), Some(Lines { file: 0, first: 1, last: 2 }));
    assert_eq!(graph.lines(4), Some(Lines { file: 0, first: 5, last: 6 }));
}

#[test]
fn a_sync_waits_only_for_its_own_scope() {
    use Statement::{Scope, Spawn, Sync, Work};
    let graph = build(&[Spawn(vec![Work(100)]), Scope(vec![Sync, Spawn(vec![Work(1)])]), Work(50)]);
    assert_eq!(graph.span(), 100);
    assert_eq!(build(&[Work(1), Sync, Work(1)]).strand_count(), 1);
    assert_eq!(graph.with_cost(CostModel::Unit).work(), 7);
}

#[test]
fn a_strand_that_returns_to_heavy_work_shows_the_callers_lines() {
    let mut builder = ProgramBuilder::new("main", line(1));
    cilk_for(&mut builder, 2, 1, &|builder, _| builder.work(5, line(3)));
    builder.work(1000, line(9));
    let graph = builder.finish().unwrap();
    assert_eq!(graph.lines(graph.strands().end - 1).unwrap().last, 9);
}

#[test]
fn a_loop_knows_its_chunks() {
    let graph = skewed_loop(8, 2);
    let program = graph.fork_join().unwrap();
    let labels: Vec<_> = program.chunks.iter().map(|chunk| chunk.label()).collect();
    assert_eq!(labels, ["0..2", "2..4", "4..6", "6..8"]);
    assert_eq!((program.loops.len(), program.loops[0].iterations), (1, 8));
    assert_eq!(program.frame_label(program.loops[0].frame), "loop 0..8");
}

#[test]
fn any_tied_path_is_critical() {
    let diamond = tasks(&[1, 2, 2, 1, 1], &[(1, 2), (1, 3), (1, 4), (2, 5), (3, 5), (4, 5)]);
    assert!(diamond.is_critical_path(&[0, 1, 4]) && diamond.is_critical_path(&[0, 2, 4]));
    for wrong in [&[0, 3, 4][..], &[1, 2], &[0, 1], &[0, 9], &[]] {
        assert!(!diamond.is_critical_path(wrong), "{wrong:?}");
    }
}

#[test]
fn unusable_graphs_are_refused() {
    let refusal = |costs: &[u64], edges| Graph::from_tasks(numbered(costs), edges).unwrap_err();
    let cycle = refusal(&[1; 5], &[(4, 1), (1, 2), (2, 3), (3, 1), (3, 0)]);
    assert_eq!(cycle.to_string(), "these tasks form a cycle: T4 → T2 → T3 → T4");
    assert_eq!(refusal(&[1], &[(0, 0)]), GraphError::Cycle(vec!["T1".to_owned()]));
    assert_eq!(refusal(&[1], &[(0, 1)]), GraphError::UnknownTask { index: 1, tasks: 1 });
    assert_eq!(refusal(&[], &[]), GraphError::Empty);
    assert_eq!(refusal(&[u64::MAX, 1], &[]), GraphError::TooCostly);
}

#[test]
fn a_program_past_the_limit_is_refused() {
    let mut builder = ProgramBuilder::new("main", line(1));
    let callee = entry(&mut builder, "f", 1);
    for _ in 0..MAX_STRANDS + 10 {
        builder.call(callee);
        builder.end_call();
    }
    assert!(builder.is_too_large());
    assert_eq!(builder.finish().unwrap_err(), GraphError::TooLarge);
}
