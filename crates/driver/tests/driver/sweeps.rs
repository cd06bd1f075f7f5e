use models::costs::{Anchor, DeviceCosts};
use models::graph::CostModel;
use models::laws::speedup_upper_bound;
use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, example};

#[test]
fn speedup_stays_under_its_bounds_and_contains_the_picture() {
    let (mut lab, setup) = (Lab::new(), example("quicksort"));
    let sweep = ask!(lab, Speedup, SpeedupRequest { setup: setup.clone(), most_workers: 64 });
    assert!(sweep.points.iter().map(|point| point.workers).eq(1..=64) && sweep.seeds > 1);
    let (work, span) = (sweep.totals.work as f64, sweep.totals.span as f64);
    for point in &sweep.points {
        assert!(point.speedup.maximum <= speedup_upper_bound(work, span, point.workers.into()));
    }
    let spread = sweep.points[3].speedup;
    assert!((spread.minimum..=spread.maximum).contains(&lab.drawing(&setup.workers(4)).speedup));
    assert_eq!(lab.runs(), 1);
}

#[test]
fn time_against_grain_is_u_shaped() {
    let sweep = ask!(Lab::new(), Grain, example("saxpy").cost(CostModel::Unit));
    assert!(sweep.points.iter().map(|point| point.grain).eq((0..=10).map(|power| 1 << power)));
    let times: Vec<f64> = sweep.points.iter().map(|point| point.time.median).collect();
    let best = times.iter().copied().fold(f64::INFINITY, f64::min);
    assert!(times[0] > 2.0 * best && times[10] > 3.0 * best, "{times:?}");
}

#[test]
fn the_grain_curve_ends_where_the_problem_is_in_one_piece() {
    let sweep = ask!(Lab::new(), Grain, example("saxpy").slider("N", 100));
    assert!(sweep.points.iter().map(|point| point.grain).eq([1, 2, 4, 8, 16, 32, 64, 100]));
}

#[test]
fn timed_grains_are_simulated_at_the_large_size() {
    let setup = example("skewed").edit_program(|program| {
        program.files[0].text = program.files[0].text.replace("large 300000", "large 2048");
    });
    let request = Request::TimedGrains(setup, vec![128, 1024, 2048]);
    let Reply::Grain(sweep) = Lab::new().answer(request, &mut ()) else { panic!("no sweep") };
    let is_serial = |point: &protocol::GrainPoint| (point.grain, point.work == point.span);
    assert!(sweep.points.iter().map(is_serial).eq([(128, false), (1024, false), (2048, true)]));
}

#[test]
fn a_program_without_a_grain_has_no_grain_curve() {
    assert!(Lab::new().refusal(Request::Grain(example("fib"))).contains("does not use GRAIN"));
}

#[test]
fn a_prediction_is_for_the_large_size_and_in_operations() {
    let setup = example("fib").slider("N", 3).edit_program(|program| {
        program.files[0].text = program.files[0].text.replace("large 36", "large 15");
    });
    let device = DeviceCosts {
        operation_nanoseconds: 1.0,
        spawn_nanoseconds: 1000.0,
        steal_nanoseconds: None,
    };
    let anchor = Anchor { device, serial_milliseconds: 0.986 };
    let request = Request::Prediction(SpeedupRequest { setup, most_workers: 2 }, anchor);
    let Reply::Prediction(sweep) = Lab::new().answer(request, &mut ()) else {
        panic!("no prediction")
    };
    // The spawns take as long as the serial program, so one worker takes twice that.
    assert!((sweep.points[0].speedup.median - 0.5).abs() < 0.02, "{:?}", sweep.points);
    assert_eq!((sweep.sliders[0].value, sweep.totals.spawns), (15, 986));
    assert_eq!((sweep.totals.cost, sweep.points.len()), (CostModel::Operations, 2));
    assert!(sweep.is_prediction);
}

#[test]
fn a_timed_grain_may_lie_outside_its_sliders_range() {
    let grain_at = |size| {
        let program =
            Program { size, grain: Some(4096), ..example("skewed").program().unwrap().clone() };
        let build = ask!(Lab::new(), Build, BuildRequest::new(program, Vec::new()));
        build.sliders.iter().map(|slider| slider.value).collect::<Vec<_>>()
    };
    assert_eq!(grain_at(Size::Small), [512, 512]);
    assert_eq!(grain_at(Size::Large), [300_000, 256]);
    assert_eq!(grain_at(Size::LargeWithGrain), [300_000, 4096]);
}
