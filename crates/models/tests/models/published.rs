//! Worked numbers from books, papers and tools' reports.

use models::graph::CostModel;
use models::laws::*;
use models::simulate::{Policy, Settings, outcome};
use models::statistics::{Spread, median};

use crate::examples::{fib, tasks};

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N], tolerance: f64) {
    let near = actual.iter().zip(expected).all(|(one, other)| (one - other).abs() <= tolerance);
    assert!(near, "{actual:?} against {expected:?}");
}

#[test]
fn cormens_fib() {
    for (n, work, span, parallelism) in [(4, 17, 8, 2.125), (5, 29, 10, 2.9)] {
        let graph = fib(n).with_cost(CostModel::Unit);
        assert_eq!((graph.work(), graph.span(), graph.parallelism()), (work, span, parallelism));
    }
}

#[test]
fn leisersons_eighteen_strands() {
    let chains: [&[u32]; 5] = [
        &[1, 2, 3, 4, 5, 11, 12, 18],
        &[3, 6, 7, 8, 11],
        &[6, 9, 10, 11],
        &[2, 13, 14, 15, 18],
        &[13, 16, 17, 18],
    ];
    let links = chains.iter().flat_map(|chain| chain.windows(2));
    let graph = tasks(&[1; 18], &links.map(|pair| (pair[0], pair[1])).collect::<Vec<_>>());
    assert_eq!((graph.work(), graph.span(), graph.parallelism()), (18, 9, 2.0));
}

#[test]
fn taskflows_pert_chart() {
    let edges = [(1, 2), (1, 3), (2, 4), (2, 6), (3, 5), (4, 7), (5, 7), (6, 7), (7, 8), (8, 9)];
    let graph = tasks(&[3, 2, 2, 3, 4, 2, 2, 3, 1], &edges);
    assert_eq!((graph.work(), graph.span()), (22, 15));
    assert_eq!(graph.critical_path(), [0, 2, 4, 6, 7, 8]);
}

#[test]
fn grahams_anomalies() {
    let makespan = |costs: &[u64], workers, list: &[u32]| {
        let graph = tasks(costs, &[(1, 9), (4, 5), (4, 6), (4, 7), (4, 8)]);
        let priority = list.iter().map(|task| task - 1).collect();
        let settings = Settings { priority, ..Settings::new(Policy::List, workers) };
        outcome(&graph, &settings).unwrap().makespan
    };
    let costs = [3, 2, 2, 2, 4, 4, 4, 4, 9];
    assert_eq!(makespan(&costs, 3, &[]), 12);
    assert_eq!(makespan(&costs, 3, &[1, 2, 4, 5, 6, 3, 9, 7, 8]), 14);
    assert_eq!(makespan(&costs, 4, &[]), 15);
    assert_eq!(makespan(&costs.map(|cost| cost - 1), 3, &[]), 13);
}

#[test]
fn eight_tasks_and_a_merge_miss_the_lower_bound() {
    let edges: Vec<_> = (1..=8).map(|task| (task, 9)).collect();
    let graph = tasks(&[1, 1, 1, 1, 1, 1, 1, 1, 2], &edges);
    assert_eq!((graph.work(), graph.span(), time_lower_bound(10.0, 3.0, 4.0)), (10, 3, 3.0));
    assert_eq!(outcome(&graph, &Settings::new(Policy::List, 4)).unwrap().makespan, 4);
}

#[test]
fn cormens_chess_programs() {
    let original = |workers| greedy_time_bound(2048.0, 1.0, workers);
    let optimised = |workers| greedy_time_bound(1024.0, 8.0, workers);
    assert_eq!([32.0, 512.0].map(original), [65.0, 5.0]);
    assert_eq!([32.0, 512.0].map(optimised), [40.0, 10.0]);
    assert_near([crossover_workers((2048.0, 1.0), (1024.0, 8.0)).unwrap()], [146.29], 0.01);
    assert_eq!(crossover_workers((10.0, 1.0), (20.0, 2.0)), None);
    assert_near([greedy_speedup_bound(2048.0, 1.0, 32.0)], [2048.0 / 65.0], 1e-9);
}

#[test]
fn amdahl_gustafson_and_karp_flatt() {
    let tenth_serial = |workers| amdahl_speedup(0.1, 0.0, workers);
    assert_near([8.0, 64.0, 1024.0].map(tenth_serial), [4.7, 8.8, 9.9], 0.05);
    assert_near([amdahl_time(0.1, 0.0, 8.0), amdahl_limit(0.1, 0.0)], [0.2125, 10.0], 1e-9);
    assert_near([amdahl_speedup(0.1, 0.0375, 8.0), efficiency(4.0, 8.0)], [4.0, 0.5], 1e-9);
    let sandia = [gustafson_speedup(0.004, 1024.0), amdahl_speedup(0.004, 0.0, 1024.0)];
    assert_near(sandia, [1020.0, 201.1], 0.1);

    let fraction = |(speedup, workers)| karp_flatt(speedup, workers).unwrap();
    assert_near([(1.82, 2.0), (3.08, 4.0), (4.71, 8.0)].map(fraction), [0.1; 3], 0.005);
    assert_near([(1.87, 2.0), (3.23, 4.0), (4.71, 8.0)].map(fraction), [0.07, 0.08, 0.1], 0.005);
    assert_eq!(karp_flatt(1.0, 1.0), None);
}

#[test]
fn cilkviews_quicksort_report() {
    let (work, span, burdened_span) = (17_518_013_236.0, 1_617_957_937.0, 1_618_359_785.0);
    let workers = [2.0, 4.0, 8.0, 16.0, 32.0];
    assert_near([span, burdened_span].map(|span| parallelism(work, span)), [10.83, 10.82], 0.006);
    let lower = workers.map(|workers| burdened_speedup(work, burdened_span, workers));
    assert_near(lower, [1.73, 2.72, 3.81, 4.77, 5.45], 0.006);
    let upper = workers.map(|workers| speedup_upper_bound(work, span, workers));
    assert_near(upper, [2.0, 4.0, 8.0, 10.83, 10.83], 0.006);
}

#[test]
fn rooflines() {
    let opteron = Roofline { peak_gflops: 17.6, gigabytes_per_second: 15.0 };
    assert_near([opteron.ridge()], [1.173], 0.001);
    assert_near([0.25, 1.0, 16.0].map(|at| opteron.attainable(at)), [3.75, 15.0, 17.6], 0.001);
    let (fast, saxpy) = (Roofline { peak_gflops: 1000.0, gigabytes_per_second: 100.0 }, 2.0 / 12.0);
    assert_near([fast.attainable(saxpy)], [16.7], 0.05);
    assert!(fast.is_memory_bound(saxpy));
}

#[test]
fn an_outlier_moves_no_median() {
    let spread = Spread::of(&[3.0, 1.0, 900.0, f64::NAN, 2.0, 4.0]).unwrap();
    let Spread { minimum, lower_quartile, median: middle, upper_quartile, maximum } = spread;
    assert_eq!([minimum, lower_quartile, middle, upper_quartile, maximum], [1., 2., 3., 4., 900.]);
    assert_eq!((median(&[1.0, 2.0]), median(&[])), (Some(1.5), None));
}
