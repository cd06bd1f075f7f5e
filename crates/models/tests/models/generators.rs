//! Random programs, graphs and settings.

use models::graph::{Graph, ProgramBuilder};
use models::simulate::{Policy, Settings};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::examples::{cilk_for, entry, line, numbered};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
pub enum Statement {
    Work(u64),
    Sync,
    Spawn(Vec<Statement>),
    Call(Vec<Statement>),
    Scope(Vec<Statement>),
    Loop { iterations: u64, grain: u64, body: Vec<Statement> },
}

pub fn statements() -> impl Strategy<Value = Vec<Statement>> {
    let leaf = prop_oneof![
        4 => (0..30u64).prop_map(Statement::Work),
        1 => Just(Statement::Sync),
    ];
    let statement = leaf.prop_recursive(4, 60, 4, |inner| {
        prop_oneof![
            5 => vec(inner.clone(), 0..5).prop_map(Statement::Spawn),
            2 => vec(inner.clone(), 0..5).prop_map(Statement::Call),
            2 => vec(inner.clone(), 0..5).prop_map(Statement::Scope),
            2 => (1..7u64, 1..3u64, vec(inner, 1..3))
                .prop_map(|(iterations, grain, body)| Statement::Loop { iterations, grain, body }),
        ]
    });
    vec(statement, 1..7)
}

pub fn build(statements: &[Statement]) -> Graph {
    let mut builder = ProgramBuilder::new("main", line(1));
    feed(&mut builder, statements, 0);
    builder.finish().unwrap()
}

fn feed(builder: &mut ProgramBuilder, statements: &[Statement], scope: u32) {
    let in_new_scope = |builder: &mut ProgramBuilder, body: &[Statement]| {
        feed(builder, body, scope + 1);
        builder.sync(scope + 1, line(5));
    };
    for statement in statements {
        match statement {
            Statement::Work(cost) => builder.work(*cost, line(2)),
            Statement::Sync => builder.sync(scope, line(5)),
            Statement::Spawn(body) => {
                let child = entry(builder, "child", 3);
                builder.spawn(child, scope);
                feed(builder, body, 0);
                builder.end_child();
            }
            Statement::Call(body) => {
                let callee = entry(builder, "a_callee_with_a_long_name", 4);
                builder.call(callee);
                feed(builder, body, 0);
                builder.end_call();
            }
            Statement::Scope(body) => in_new_scope(builder, body),
            Statement::Loop { iterations, grain, body } => {
                cilk_for(builder, *iterations, *grain, &|builder, _| in_new_scope(builder, body));
            }
        }
    }
}

pub fn program() -> impl Strategy<Value = Graph> {
    statements().prop_map(|statements| build(&statements))
}

/// The tasks' numbers are in no topological order.
pub fn dag(most_tasks: u32) -> impl Strategy<Value = Graph> {
    (1..=most_tasks).prop_flat_map(|count| {
        let numbers = Just((0..count).collect::<Vec<_>>()).prop_shuffle();
        let pairs = vec((0..count as usize, 0..count as usize), 0..3 * count as usize);
        (vec(0..20u64, count as usize), pairs, numbers).prop_map(|(costs, pairs, numbers)| {
            let edges: Vec<_> = (pairs.into_iter().filter(|(first, second)| first != second))
                .map(|(first, second)| (numbers[first.min(second)], numbers[first.max(second)]))
                .collect();
            Graph::from_tasks(numbered(&costs), &edges).unwrap()
        })
    })
}

pub fn graph() -> impl Strategy<Value = Graph> {
    prop_oneof![3 => program(), 1 => dag(40)]
}

/// The policy is left for the test to set.
pub fn settings() -> impl Strategy<Value = Settings> {
    let workers = prop_oneof![8 => 1..9u32, 1 => 9..=256u32];
    let cost = || prop_oneof![Just(0), 1..12u32];
    (workers, any::<u64>(), cost(), cost()).prop_map(|(workers, seed, spawn_cost, steal_cost)| {
        Settings { seed, spawn_cost, steal_cost, ..Settings::new(Policy::default(), workers) }
    })
}

pub fn under_every_policy(graph: &Graph, settings: &Settings) -> Vec<Settings> {
    let with_policy = |policy| Settings { policy, ..settings.clone() };
    Policy::applicable(graph).into_iter().map(with_policy).collect()
}
