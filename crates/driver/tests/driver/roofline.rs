//! Real programs' places on the Roofline.

use models::cache::Hierarchy;
use models::machine::{Arithmetic, opteron_x2, textbook};
use models::roofline::{Bytes, Roofs};
use protocol::roofline::{Variant, Workload, WorkloadRequest};
use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, example};

const TILE: &str = include_str!("../../../../lessons/chapters/11-roofline/tile.c");

#[test]
fn saxpy_has_a_sixth_of_a_flop_for_each_byte_and_gets_16_7() {
    let saxpy = workload(program_of(&example("saxpy").slider("N", 8192)));
    assert_eq!(saxpy.arithmetic, Arithmetic::F32);
    for bytes in [Bytes::Ideal, Bytes::MEMORY] {
        let intensity = saxpy.intensity(Arithmetic::F32, bytes);
        assert!((intensity * 6.0 - 1.0).abs() < 0.003, "{intensity}");
        let roof = Roofs::new(&textbook(), Arithmetic::F32, bytes, 8).roofline();
        assert_eq!(format!("{:.1}", roof.attainable(intensity)), "16.7");
    }
}

#[test]
fn a_tile_has_b_over_6() {
    for size in [3, 12, 30] {
        let mut program = Program::new("tile.c", TILE);
        program.sliders.insert("B".into(), size);
        assert_eq!(workload(program).intensity(Arithmetic::F32, Bytes::Ideal), size as f64 / 6.0);
    }
}

#[test]
fn a_quarter_of_a_flop_for_each_byte_gets_3_75_on_the_opteron() {
    let text = "double x[4096]; int main(void) { double sum = 0; \
        for (int i = 0; i < 4096; i++) sum += x[i] * 3; return sum; }";
    let sum = workload(Program::new("sum.c", text));
    assert_eq!(sum.arithmetic, Arithmetic::F64);
    let roof = Roofs::new(&opteron_x2(), sum.arithmetic, Bytes::Ideal, 4).roofline();
    assert_eq!(roof.attainable(sum.intensity(sum.arithmetic, Bytes::Ideal)), 3.75);
}

#[test]
fn a_program_without_floats_counts_operations() {
    let sort = workload(program_of(&example("quicksort")));
    assert_eq!(sort.arithmetic, Arithmetic::Integer);
    assert!(sort.intensity(Arithmetic::Integer, Bytes::MEMORY) > 1.0);
}

#[test]
fn the_ladders_rungs_agree_and_blocking_moves_them_right() {
    let (mut lab, ladder) = (Lab::new(), example("ladder").slider("N", 104).slider("TILE", 32));
    let rungs = Variant::all_of(&program_of(&ladder));
    let labels: Vec<_> = rungs.iter().map(|rung| rung.label.as_str()).collect();
    assert_eq!(labels, ["Naive", "Interchanged", "Blocked", "Vectorised", "Parallel"]);
    let outputs: Vec<_> = (1..=5)
        .map(|rung| lab.picture(&ladder.slider("RUNG", rung)).report.execution.unwrap().output)
        .collect();
    assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:?}");

    let [interchanged, blocked, vectorised] =
        [1, 2, 3].map(|rung| workload(rungs[rung].of(&program_of(&ladder))));
    let at = |rung: &Workload, level| rung.intensity(Arithmetic::F32, Bytes::From(level));
    assert_eq!([blocked.traffic.flops, vectorised.traffic.flops], [2 * 104u64.pow(3); 2]);
    assert!(at(&blocked, 1) > 4.0 * at(&interchanged, 1));
    assert!(at(&vectorised, 0) > 3.0 * at(&blocked, 0));
}

#[test]
fn a_long_runs_traffic_is_estimated_from_its_start() {
    let program = program_of(&example("saxpy").slider("N", 8192).slider("ROUNDS", 4));
    let request = cache::TrafficRequest { program, hierarchy: Hierarchy::of(&textbook()) };
    let mut lab = Lab::new();
    let whole = lab.driver.traffic(&request, u64::MAX, &mut ()).unwrap();
    let start = lab.driver.traffic(&request, whole.accesses * 6 / 10, &mut ()).unwrap();
    assert!(start.is_estimate() && !whole.is_estimate());
    assert_eq!(start.flops, whole.flops);
    // The arrays pass through L1 in every round, and come from memory only in the first.
    for (estimate, truth) in start.below.iter().zip(&whole.below) {
        assert!((*estimate as f64 / *truth as f64 - 1.0).abs() < 0.05, "{estimate} for {truth}");
    }
}

fn program_of(setup: &Setup) -> Program {
    setup.program().unwrap().clone()
}

fn workload(program: Program) -> Workload {
    let (programs, hierarchy) = (vec![program], Hierarchy::of(&textbook()));
    let request = WorkloadRequest { programs, hierarchy, is_thorough: true };
    ask!(Lab::new(), Workloads, request).remove(0)
}
