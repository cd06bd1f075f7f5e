//! Random racy programs, against brute force over a graph that the test builds for itself.

use std::collections::BTreeSet;
use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::races::{check, racing_lines};

const PRELUDE: [&str; 4] = [
    "#include <pthread.h>",
    "union { char b[32]; short h[16]; int w[8]; long d[4]; } m;",
    "pthread_mutex_t locks[2];",
    "int main(void) { int i = 0;",
];

enum Statement {
    Access { line: u32, is_write: bool, size: u32, index: u32, follows_i: bool, locks: u32 },
    Spawn(Vec<Statement>),
    Scope(Vec<Statement>),
    Loop(Vec<Statement>),
    Sync,
}

struct Writer {
    random: Pcg32,
    lines: Vec<String>,
}

impl Writer {
    fn below(&mut self, count: u32) -> u32 {
        self.random.next_u32() % count
    }

    fn block(&mut self, opening: &str, depth: u32) -> Vec<Statement> {
        self.lines.push(format!("{opening} {{"));
        let statements = (0..2 + self.below(3)).map(|_| self.statement(depth)).collect();
        self.lines.push("}".to_owned());
        statements
    }

    fn statement(&mut self, depth: u32) -> Statement {
        match self.below(if depth == 0 { 5 } else { 10 }) {
            0 => {
                self.lines.push("cilk_sync;".to_owned());
                Statement::Sync
            }
            1..5 => self.access(),
            5..8 => Statement::Spawn(self.block("cilk_spawn", depth - 1)),
            8 => Statement::Scope(self.block("cilk_scope", depth - 1)),
            _ => Statement::Loop(self.block("cilk_for (int i = 0; i < 3; i++)", depth - 1)),
        }
    }

    fn access(&mut self) -> Statement {
        let width = self.below(4);
        let (size, member) = (1 << width, ["b", "h", "w", "d"][width as usize]);
        let (index, follows_i) = (self.below(32 / size - 2), self.below(2) == 0);
        let (is_write, locks) = (self.below(2) == 0, self.below(8).saturating_sub(4));
        let place = format!("m.{member}[{index}{}]", if follows_i { " + i" } else { "" });
        let mut text = if is_write {
            format!("{place} = 1;")
        } else {
            format!("if ({place} == 77) __builtin_unreachable();")
        };
        for lock in (0..2).filter(|lock| locks >> lock & 1 == 1) {
            text = format!(
                "pthread_mutex_lock(&locks[{lock}]); {text} pthread_mutex_unlock(&locks[{lock}]);"
            );
        }
        self.lines.push(text);
        Statement::Access { line: self.lines.len() as u32, is_write, size, index, follows_i, locks }
    }
}

struct Touch {
    line: u32,
    is_write: bool,
    bytes: Range<u32>,
    locks: u32,
    /// Every touch that comes before this one in the graph.
    before: BTreeSet<usize>,
}

/// `before` is the set of touches that precede the running point; `children` those of unsynced ends.
fn run(statements: &[Statement], i: u32, before: &mut BTreeSet<usize>, touches: &mut Vec<Touch>) {
    let mut children = BTreeSet::new();
    for statement in statements {
        let mut fork = |body, i, into: &mut BTreeSet<usize>| {
            let mut own = before.clone();
            run(body, i, &mut own, touches);
            into.append(&mut own);
        };
        match *statement {
            Statement::Spawn(ref body) => fork(body, i, &mut children),
            Statement::Loop(ref body) => {
                let mut iterations = BTreeSet::new();
                (0..3).for_each(|i| fork(body, i, &mut iterations));
                before.append(&mut iterations);
            }
            Statement::Scope(ref body) => run(body, i, before, touches),
            Statement::Sync => before.append(&mut children),
            Statement::Access { line, is_write, size, index, follows_i, locks } => {
                let first = (index + if follows_i { i } else { 0 }) * size;
                touches.push(Touch {
                    line,
                    is_write,
                    bytes: first..first + size,
                    locks,
                    before: before.clone(),
                });
                before.insert(touches.len() - 1);
            }
        }
    }
    before.append(&mut children);
}

fn brute_force(touches: &[Touch]) -> Vec<(u32, u32)> {
    let mut pairs = BTreeSet::new();
    for (later, second) in touches.iter().enumerate() {
        for (earlier, first) in touches[..later].iter().enumerate() {
            let overlap =
                first.bytes.start < second.bytes.end && second.bytes.start < first.bytes.end;
            let is_unguarded =
                (first.is_write || second.is_write) && first.locks & second.locks == 0;
            if overlap && is_unguarded && !second.before.contains(&earlier) {
                pairs.insert((first.line.min(second.line), first.line.max(second.line)));
            }
        }
    }
    pairs.into_iter().collect()
}

#[test]
fn the_detector_finds_exactly_the_pairs_that_brute_force_does() {
    let (mut racy, mut clean) = (0, 0);
    for seed in 0..150 {
        let mut writer = Writer {
            random: Pcg32::seed_from_u64(seed),
            lines: PRELUDE.map(str::to_owned).to_vec(),
        };
        let body = writer.block("", 3);
        let text = writer.lines.join("\n") + "}";
        let mut touches = Vec::new();
        run(&body, 0, &mut BTreeSet::new(), &mut touches);

        let expected = brute_force(&touches);
        assert_eq!(racing_lines(&check(&text, &[])), expected, "seed {seed}:\n{text}");
        *(if expected.is_empty() { &mut clean } else { &mut racy }) += 1;
    }
    assert!(racy > 30 && clean > 10, "{racy} racy, {clean} clean");
}
