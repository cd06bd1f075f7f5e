//! The examples are right, and each teaches what it says it does.

use models::graph::CostModel;
use models::simulate::Policy;
use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, example, gcc_output};

#[test]
fn each_prints_what_gcc_prints_and_draws_well() {
    let mut lab = Lab::new();
    for example in lessons::examples() {
        let Picture { report, totals, notices, .. } = lab.picture(&example.setup());
        assert_eq!((report.diagnostics, notices), (vec![], vec![]), "{}", example.id);
        let execution = report.execution.unwrap();
        assert_eq!(execution.ending, Ending::Exited(0), "{}", example.id);
        assert_eq!(execution.output, gcc_output(example.id, example.source));
        let strands = totals.unwrap().strands;
        assert!((20..=160).contains(&strands), "{} has {strands} strands", example.id);
        assert!(lab.drawing(&example.setup()).summary.steals > 0, "{}", example.id);
    }
}

#[test]
fn the_grain_never_changes_the_result() {
    let mut lab = Lab::new();
    for example in lessons::examples() {
        let report = lab.picture(&example.setup()).report;
        assert_eq!(report.grain.is_some(), example.source.contains("GRAIN"), "{}", example.id);
        for grain in report.grain.iter().flat_map(|grain| [grain.min, 7, grain.max]) {
            let other = lab.picture(&example.setup().grain(grain)).report;
            assert_eq!(other.grain.unwrap().value, grain);
            assert_eq!(other.execution, report.execution, "{} at {grain}", example.id);
        }
    }
}

#[test]
fn each_runs_with_any_slider_at_its_lowest() {
    let mut lab = Lab::new();
    for example in lessons::examples() {
        for slider in lab.picture(&example.setup()).report.sliders {
            let picture = lab.picture(&example.setup().slider(&slider.name, slider.min));
            assert_eq!(picture.report.execution.unwrap().ending, Ending::Exited(0));
            assert!(picture.drawing.is_some(), "{} {}", example.id, slider.name);
        }
    }
}

#[test]
fn each_builds_at_a_larger_size() {
    let mut lab = Lab::new();
    for example in lessons::examples() {
        let program = Program { size: Size::Large, ..example.program() };
        let flavours = vec![Flavour::Serial, Flavour::Parallel, Flavour::Traced];
        let build = ask!(lab, Build, BuildRequest::new(program, flavours));
        assert!(build.sliders.iter().any(|slider| slider.value > slider.max), "{}", example.id);
        let decode = |bytes: &Vec<u8>| postcard::from_bytes::<compiler::abi::Image>(bytes).unwrap();
        let traced: Vec<bool> =
            build.images.iter().map(|it| !decode(it).sites.is_empty()).collect();
        assert_eq!(traced, [false, false, true]);
    }
}

#[test]
fn fib_of_4_has_work_17_and_span_8() {
    let totals = Lab::new().totals(&example("fib").slider("N", 4).cost(CostModel::Unit));
    assert_eq!((totals.work, totals.span), (17, 8));
}

#[test]
fn stealing_balances_the_skewed_loop_and_static_blocks_do_not() {
    let (mut lab, skewed) = (Lab::new(), example("skewed").workers(4));
    let blocks = lab.drawing(&skewed.policy(Policy::StaticLoops)).speedup;
    assert!((1.08..1.11).contains(&blocks), "{blocks}");
    let stealing = lab.drawing(&skewed.grain(2)).speedup;
    assert!((3.85..=4.0).contains(&stealing), "{stealing}");
}

#[test]
fn a_chain_has_the_work_of_a_tree_and_a_linear_span() {
    let (mut lab, tree) = (Lab::new(), example("reduce").slider("N", 512));
    let (chain, tree) = (lab.totals(&tree.slider("TREE", 0)), lab.totals(&tree));
    assert_eq!(chain.work, tree.work);
    assert_eq!((tree.span, chain.span), (3 * 8 + 1, 2 * 255 + 2));
}

#[test]
fn a_parallel_merge_beats_a_serial_partition() {
    let mut lab = Lab::new();
    let [quick, merge] = ["quicksort", "mergesort"]
        .map(|id| lab.totals(&example(id).slider("N", 4096).grain(16)).parallelism());
    assert!(quick < 12.0 && merge > 5.0 * quick, "{quick} {merge}");
}

#[test]
fn the_serial_fraction_follows_amdahl() {
    let speedup = Lab::new().drawing(&example("amdahl").workers(8)).speedup;
    assert!((4.5..=4.71).contains(&speedup), "{speedup}");

    let fraction = Lab::new().totals(&example("amdahl")).serial_fraction();
    assert!((fraction - 0.1).abs() < 0.002, "{fraction}");
    assert!(speedup <= models::laws::amdahl_speedup(fraction, 0.0, 8.0));
}

#[test]
fn a_vector_counts_each_of_its_lanes_and_bytes() {
    let text = "
        typedef float floats __attribute__((vector_size(16)));
        floats x[100], y[100];
        int main(void) {
          floats a = {1, 2, 3, 4};
          for (int i = 0; i < 100; i++) y[i] = __builtin_wasm_relaxed_madd_f32x4(a, x[i], y[i]) / 2;
        }";
    let totals = Lab::new().totals(&crate::lab::source(text));
    assert_eq!((totals.flops, totals.bytes), (100 * 3 * 4, 100 * 3 * 16));
}

#[test]
fn the_kernels_have_their_textbook_intensity() {
    let mut lab = Lab::new();
    let saxpy = lab.totals(&example("saxpy"));
    assert_eq!(saxpy.flops, 2 * 1024);
    assert!((saxpy.bytes as f64 / (12.0 * 1024.0) - 1.0).abs() < 0.01, "{}", saxpy.bytes);
    assert_eq!(lab.totals(&example("matmul")).flops, 2 * 16 * 16 * 16);
}
