//! The syllabus's worked numbers, computed as chapters compute them: from programs and graphs.
//!
//! The published cases that need no compiler are in `crates/models/tests/models/published.rs`.

use crate::drafts::prose;

/// The values of these expressions, for a figure `f` with these keys.
#[track_caller]
pub fn values<const N: usize>(keys: &str, expressions: [&str; N]) -> [f64; N] {
    let text = expressions.map(|expression| format!("{{{{{expression}:4}}}}")).join(" ");
    let html =
        prose(&format!("{text}\n\n```figure\nid = 'f'\ntitle = 'T'\ncaption = 'C'\n{keys}\n```"));
    let numbers = html["<p>".len()..html.len() - "</p>".len()].split(' ');
    numbers.map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_parallel_loop_halves_down_to_its_grain() {
    let keys = "example = 'skewed'\ncost = 'unit'\nsliders = { N = 64, GRAIN = 8 }";
    let [spawns, finer, span, twice, four_times] = values(
        keys,
        ["f.spawns", "f.spawns[GRAIN = 1]", "f.span", "f.span[N = 128]", "f.span[N = 256]"],
    );
    assert_eq!([spawns, finer], [7.0, 63.0]);
    assert!(twice > span && four_times - twice == twice - span);
}

#[test]
fn fib_has_the_textbooks_work_and_span() {
    let expressions =
        ["f.work[N = 4]", "f.span[N = 4]", "f.parallelism[N = 4]", "f.work", "f.span"];
    assert_eq!(
        values("example = 'fib'\nsliders = { N = 5 }", expressions),
        [17., 8., 2.125, 29., 10.]
    );
}

#[test]
fn eight_tasks_and_a_merge_take_4_at_best() {
    let expressions = ["f.work", "f.span", "lower_bound(f.work, f.span, 4)", "f.best_time"];
    assert_eq!(values("graph = 't1..8 -> merge:2'\nworkers = 4", expressions), [10., 3., 3., 4.]);
}

#[test]
fn a_chain_has_linear_span_and_a_tree_logarithmic() {
    let keys = "example = 'reduce'\ncost = 'unit'\nsliders = { N = 64, GRAIN = 1, TREE = 1 }";
    let expressions = [
        "f.work[TREE = 0] / f.work",
        "f.span[TREE = 0, N = 512] / f.span[TREE = 0]",
        "(f.span[N = 512] - f.span) / (f.span[N = 128] - f.span)",
    ];
    assert_eq!(values(keys, expressions), [1.0, 8.0, 3.0]);
}

#[test]
fn quicksorts_parallelism_is_of_order_log_n() {
    let keys = "example = 'quicksort'";
    let sizes = [256, 1024, 4096].map(|keys| format!("f.parallelism[N = {keys}] / log2({keys})"));
    let ratios = values(keys, sizes.each_ref().map(String::as_str));
    assert!(ratios.iter().all(|ratio| (0.15..0.5).contains(ratio)), "{ratios:?}");
}

#[test]
fn parallelism_12_does_not_fill_12_workers_and_ten_times_that_does() {
    let keys = "example = 'fib'\nworkers = 12\nsliders = { N = 9 }";
    let expressions =
        ["round(f.parallelism)", "f.efficiency", "f.parallelism[N = 15]", "f.efficiency[N = 15]"];
    let [parallelism, tight, ample, slack] = values(keys, expressions);
    assert!(parallelism == 12.0 && tight < 0.75 && ample > 120.0 && slack > 0.95);
}

#[test]
fn amdahl_gustafson_and_karp_flatt() {
    let expressions = [
        "amdahl_time(0.1, 8)",
        "round(amdahl(0.1, 8), 3)",
        "amdahl(0.1, 1000000000)",
        "round(gustafson(0.004, 1024))",
        "karp_flatt(amdahl(0.1, 8), 8)",
    ];
    assert_eq!(values("law = 'amdahl'", expressions), [0.2125, 4.706, 10.0, 1020.0, 0.1]);
}

#[test]
fn grahams_anomalies() {
    let graph = |less: u64| {
        let [one, pair, four, nine] = [3, 2, 4, 9].map(|cost| cost - less);
        format!("workers = 3\ngraph = 'T1:{one} T2..4:{pair}; T4 -> T5..8:{four}; T1 -> T9:{nine}'")
    };
    let expressions =
        ["f.T_P", "f.T_P[P = 4]", "f.best_time[P = 4]", "greedy_bound(f.work, f.span, 4)"];
    assert_eq!(values(&graph(0), expressions), [12.0, 15.0, 12.0, 20.5]);
    assert_eq!(values(&graph(1), ["f.T_P"]), [13.0]);
    assert_eq!(values(&(graph(0) + "\npriority = 'T1 T2 T4 T5 T6 T3 T9'"), ["f.T_P"]), [14.0]);
}

#[test]
fn steal_attempts_grow_with_the_span_and_not_with_the_work() {
    let keys = "example = 'fib'\nworkers = 8\nsteal_cost = 1";
    for size in [10, 14, 18] {
        let attempts = "(f.steals + f.failed_steals) / (f.P * f.span)";
        let beyond_share = "(f.T_P - f.work / f.P) / f.span";
        let ratios =
            values(&format!("{keys}\nsliders = {{ N = {size} }}"), [attempts, beyond_share]);
        assert!(ratios.iter().all(|ratio| (0.0..3.0).contains(ratio)), "{ratios:?}");
    }
}

#[test]
fn equal_blocks_of_the_skewed_loop_gain_at_most_1_094() {
    let blocks = "graph = 'first:512 rest1..3:16'\nworkers = 4";
    let expressions = ["f.work / 4", "f.busiest / 4", "round(f.speedup, 3)"];
    assert_eq!(values(blocks, expressions), [140.0, 128.0, 1.094]);
    let [compiled] = values("example = 'skewed'\nworkers = 4\npolicy = 'static'", ["f.speedup"]);
    assert!((compiled - 1.094).abs() < 0.01, "{compiled}");
}

#[test]
fn cilkscales_row_gives_its_two_parallelisms() {
    let html = prose("{{2.541 / 0.215:2}} {{2.541 / 0.218:2}}");
    assert_eq!(html, "<p>11.82 11.66</p>");
    let chapter = include_str!("../../../../lessons/chapters/10-model-to-experiment/chapter.md");
    assert!(chapter.contains("| {{2.541 / 0.215:2}} | 0.218 s | {{2.541 / 0.218:2}} |"));
}

#[test]
fn a_fine_grain_raises_the_parallelism_but_not_the_burdened_one() {
    let expressions = [
        "f.parallelism[GRAIN = 1] / f.parallelism",
        "f.burdened_parallelism[GRAIN = 1] / f.burdened_parallelism",
    ];
    let [plain, burdened] = values("example = 'skewed'\nsliders = { GRAIN = 16 }", expressions);
    assert!(plain > 10.0 && burdened < 2.0, "{plain} {burdened}");
}

#[test]
fn hysteresis_stops_flapping_and_the_floor_saves_tiny_tasks() {
    let keys = "lab = 'mapping'\nsettings = { switching = 0, variance = 0, cool_down = 0 }";
    let expressions = [
        "f.switches[stream = 'crossover', hysteresis = 0]",
        "f.switches[stream = 'crossover']",
        "f.adaptive_time[stream = 'tiny', floor = 0] / f.best_fixed_time[stream = 'tiny']",
        "f.adaptive_time[stream = 'tiny'] / f.best_fixed_time[stream = 'tiny']",
        "f.raw_latency / f.scalar_latency",
    ];
    let [flapping, calm, asking, reusing, raw] = values(keys, expressions);
    assert!(flapping > 40.0 && calm <= flapping / 10.0, "{flapping} {calm}");
    assert!(asking > 1.0 && reusing < 1.0, "{asking} {reusing}");
    assert_eq!(raw, 1.0);
}

#[test]
fn saxpy_gets_a_sixtieth_of_the_textbook_peak() {
    let keys = "example = 'saxpy'";
    let [intensity, speed] =
        values(keys, ["f.flops / f.ideal_bytes", "roofline(1000, 100, f.flops / f.ideal_bytes)"]);
    assert_eq!([intensity, speed], [0.1667, 16.6667]);
    let keys = "lab = 'roofline'\nsettings = { kernel = 'saxpy' }";
    let expressions = ["f.attainable", "f.attainable[compute = 8]", "f.peak[memory = 8]"];
    assert_eq!(values(keys, expressions), [16.6667, 16.6667, 1000.0]);
}

#[test]
fn the_opteron_has_the_roofline_papers_roofs() {
    let keys = "lab = 'roofline'\nsettings = { machine = 'opteron-x2', precision = 'f64', kernel = 'any' }";
    let expressions = [
        "f.ridge",
        "f.attainable[intensity = 0.25]",
        "f.attainable",
        "f.attainable[intensity = 16]",
    ];
    assert_eq!(values(keys, expressions), [1.1733, 3.75, 15.0, 17.6]);
}
