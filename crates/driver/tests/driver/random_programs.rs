//! Seeded Cilk programs, through the whole pipeline.

use std::fmt::Write;

use models::graph::CostModel;
use models::layout::Scene;
use models::player::{Activity, Row};
use models::simulate::Policy;
use protocol::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::lab::{Lab, Vary, source};

/// Each function uses only earlier ones, so the program ends.
struct Writer {
    random: Pcg32,
    text: String,
}

const FUNCTIONS: u32 = 4;

impl Writer {
    fn program(seed: u64) -> String {
        let text = "#include <cilk/cilk.h>\n#include <cilk/cilkscale.h>
            void spin(int n) { for (volatile int i = 0; i < n; i++) {} }
            void f0(int n) { spin(n); }\n";
        let mut writer = Writer { random: Pcg32::seed_from_u64(seed), text: text.to_owned() };
        for function in 1..=FUNCTIONS {
            writeln!(writer.text, "void f{function}(int n)").unwrap();
            writer.block(function, 2);
        }
        let mark = if writer.below(3) == 0 { "" } else { "wsp_getworkspan();" };
        writer.text + &format!("int main(void) {{ f1(1); {mark} f{FUNCTIONS}(3); {mark} f1(2); }}")
    }

    fn block(&mut self, function: u32, depth: u32) {
        self.text += "{\n";
        for _ in 0..=self.below(3) {
            let (callee, amount) = (self.below(function), self.below(20));
            let choice = self.below(if depth == 0 { 5 } else { 8 });
            self.text += &match choice {
                0 | 1 => format!("cilk_spawn f{callee}({amount});\n"),
                2 => format!("f{callee}({amount});\n"),
                3 => format!("spin(n + {amount});\n"),
                4 => "cilk_sync;\n".to_owned(),
                5 => "cilk_scope ".to_owned(),
                6 => format!("cilk_for (int i = 0; i < {}; i++) ", amount % 5),
                _ => "for (int j = 0; j < 2; j++) ".to_owned(),
            };
            if choice >= 5 {
                self.block(function, depth - 1);
            }
        }
        self.text += "}\n";
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.random.next_u32() % limit
    }
}

/// By brute force over what is drawn, whose nodes are in topological order.
fn work_and_span(scene: &Scene) -> (u64, u64) {
    let mut finishes: Vec<u64> = Vec::new();
    for (index, node) in (0..).zip(&scene.nodes) {
        let before = scene.edges.iter().filter(|edge| edge.to == index);
        let start = before.map(|edge| finishes[edge.from as usize]).max().unwrap_or(0);
        finishes.push(start + node.cost);
    }
    (scene.nodes.iter().map(|node| node.cost).sum(), finishes.into_iter().max().unwrap())
}

/// Each strand runs once, and after its predecessors.
fn check_order(drawing: &Drawing, scene: &Scene) {
    let mut times = vec![None; scene.nodes.len()];
    for row in &drawing.summary.timeline.rows {
        let Row::Segments(segments) = row else { return };
        for segment in segments.iter().filter(|segment| segment.activity == Activity::Working) {
            let time = &mut times[segment.node.unwrap() as usize];
            assert_eq!(time.replace((segment.start, segment.end)), None);
        }
    }
    for edge in &scene.edges {
        assert!(times[edge.from as usize].unwrap().1 <= times[edge.to as usize].unwrap().0);
    }
}

#[test]
fn totals_match_the_graph_and_schedules_obey_the_laws() {
    let mut checked = 0;
    for seed in 0..60 {
        let (mut lab, text) = (Lab::new(), Writer::program(seed));
        let workers = 1 + seed as u32 % 7;
        let program = source(&text).grain(1 + seed % 2).workers(workers).edit(|setup| {
            setup.schedule = Schedule { spawn_cost: Some(0), seed, ..setup.schedule.clone() };
        });
        if !(4..600).contains(&lab.totals(&program).strands) {
            continue;
        }
        checked += 1;
        for setup in [program.cost(CostModel::Unit), program] {
            let Totals { work, span, .. } = lab.totals(&setup);
            let scene = lab.drawing(&setup).scene.unwrap();
            assert_eq!(work_and_span(&scene), (work, span), "{text}");
            for policy in [Policy::default(), Policy::StealChildren, Policy::List] {
                let drawing = lab.drawing(&setup.policy(policy));
                let (time, workers) = (drawing.summary.makespan, u64::from(workers));
                assert!(time >= span && time * workers >= work, "{policy:?}\n{text}");
                assert!(
                    policy != Policy::List || time * workers <= work + span * workers,
                    "{text}"
                );
                assert_eq!(drawing, lab.drawing(&setup.policy(policy)));
                if setup.cost == CostModel::Unit {
                    check_order(&drawing, &scene);
                }
            }
        }
    }
    assert!(checked >= 30, "only {checked} programs were of a useful size");
}
