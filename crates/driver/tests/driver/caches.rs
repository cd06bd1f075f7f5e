//! Real programs' accesses, through the cache model.

use models::cache::{Cause, Effect, Frame, Hierarchy, Level, Outcome};
use protocol::cache::*;
use protocol::{Ending, Program, Request, Schedule};

use crate::ask;
use crate::lab::{Lab, example};

const HEADERS: &str = "#include <cilk/cilk.h>\n#include <cilk/cilkscale.h>\n#include <stdlib.h>\n#include <string.h>\n";

/// 1 KiB, and then 64 KiB.
fn hierarchy() -> Hierarchy {
    Hierarchy::new(vec![Level::new(8, 2, 64), Level::new(128, 8, 64)])
}

/// Its first line is line 5.
fn program(text: &str) -> Program {
    Program::new("test.c", &format!("{HEADERS}{text}"))
}

fn report(lab: &mut Lab, text: &str, workers: u32) -> CacheReport {
    let (source, schedule) = (Source::Program(program(text)), Schedule::new(workers));
    *ask!(lab, Cache, CacheSetup { source, hierarchy: hierarchy(), schedule })
}

fn traffic(program: Program) -> Traffic {
    let request = TrafficRequest { program, hierarchy: hierarchy() };
    Lab::new().driver.traffic(&request, u64::MAX, &mut ()).unwrap()
}

#[test]
fn saxpy_does_one_flop_for_six_bytes() {
    let traffic = traffic(example("saxpy").program().unwrap().clone());
    assert_eq!([traffic.flops, traffic.requested, traffic.ideal], [2048, 12_288, 12_288]);
    assert_eq!(traffic.footprint, 8192);
    // The arrays need not start on a line.
    assert!(traffic.below.iter().all(|bytes| (12_288..12_800).contains(bytes)), "{traffic:?}");
}

#[test]
fn a_tile_does_a_sixth_of_its_side_in_flops_for_each_byte() {
    let traffic = traffic(example("matmul").program().unwrap().clone());
    assert_eq!([traffic.flops, traffic.ideal], [2 * 16 * 16 * 16, 12 * 16 * 16]);
}

#[test]
fn misses_belong_to_their_line_and_array_and_only_the_region_counts() {
    let text = "_Alignas(64) int grid[4][16];
        int main(void) {
          _Alignas(64) int local[32] = {0};
          int *block = aligned_alloc(64, 192);
          wsp_getworkspan();
          for (int i = 0; i < 64; i++) grid[i / 16][i % 16] = local[i % 32];
          memset(block, 1, 192);
          wsp_getworkspan();
          return grid[0][0] + block[0];
        }";
    let report = report(&mut Lab::new(), text, 1);
    let misses = |share: &models::cache::Share| share.levels[0].misses();
    let arrays =
        report.by_array.iter().map(|it| (&report.catalogue.array_of(it).name[..], misses(it)));
    assert_eq!(arrays.collect::<Vec<_>>(), [("grid", 4), ("block", 3), ("local", 2)]);
    let lines = report.by_cause.iter().map(|share| match share.origin.cause {
        Cause::Line(place) => (place.line, misses(share)),
        other => panic!("{other:?}"),
    });
    assert_eq!(lines.collect::<Vec<_>>(), [(10, 6), (11, 3)]);
    let grid = report.catalogue.array_of(&report.by_array[0]);
    assert_eq!(grid.name_at(grid.start + 72), "grid[1][2]");
}

#[test]
fn a_fault_keeps_the_counts_so_far() {
    let report = report(&mut Lab::new(), "int a, *p; int main(void) { a = 1; return *p; }", 1);
    assert!(matches!(report.ending, Ending::Fault { .. }));
    assert_eq!(report.summary.accesses(), 2);
}

fn sharing(declarations: &str, body: &str) -> [u64; 2] {
    let text = format!(
        "{declarations}
        void work(int task) {{ volatile int own[1] = {{0}}; for (int i = 0; i < 500; i++) {body}; }}
        int main(void) {{ wsp_getworkspan(); cilk_for (int task = 0; task < 4; task++) work(task); }}"
    );
    let report = report(&mut Lab::new(), &text, 4);
    assert!(report.summary.workers.iter().all(|counts| counts.accesses() >= 1000), "{report:?}");
    assert_eq!(report.serial.unwrap().accesses(), report.summary.accesses());
    [Outcome::TrueSharing, Outcome::FalseSharing].map(|kind| report.summary.levels[0].counts[kind])
}

#[test]
fn neighbours_share_falsely_and_one_counter_truly() {
    assert!(matches!(sharing("_Alignas(64) int n[4];", "n[task]++"), [0, 1000..=4000]));
    assert!(matches!(sharing("int n;", "n++"), [1000..=4000, 0]));
    assert_eq!(sharing("_Alignas(64) int n[4][16];", "n[task][0]++"), [0, 0]);
}

#[test]
fn each_worker_has_its_own_stack_and_reducer_views() {
    assert_eq!(sharing("", "own[0]++"), [0, 0]);
    let reducer = "void zero(void *v) { *(int *)v = 0; }
        void add(void *l, void *r) { *(int *)l += *(int *)r; }
        int cilk_reducer(zero, add) n;";
    assert_eq!(sharing(reducer, "n++"), [0, 0]);
}

#[test]
fn steps_go_anywhere_and_end_at_the_totals() {
    let text = "_Alignas(64) int a[512];
        int main(void) { for (int i = 0; i < 300000; i++) a[i % 512] = i; }";
    let mut lab = Lab::new();
    let report = report(&mut lab, text, 1);
    let mut frame = |step, seeks_miss| -> Frame {
        *ask!(lab, CacheFrame, CacheFrameRequest { report: report.id, step, seeks_miss })
    };
    assert_eq!(frame(0, false).access, None);
    let second_miss = frame(2, true);
    assert_eq!(second_miss.step, 17);
    assert_eq!(second_miss.effects[0], Effect::Looked { level: 0, outcome: Outcome::Compulsory });
    assert_eq!(
        (second_miss.caches[0].active, second_miss.maps[0].active.is_some()),
        (Some(2), true)
    );
    assert_eq!(frame(u64::MAX, false).counts, report.summary.levels[0].counts);
    assert_eq!(frame(17, false), second_miss);
}

#[test]
fn each_pair_is_sound_and_prints_the_same_before_and_after() {
    let mut lab = Lab::new();
    for pair in lessons::cache_lab::PAIRS {
        let [before, after] = [0, 1].map(|version| {
            let sliders = [(lessons::cache_lab::AFTER.to_owned(), version)].into();
            let report = ask!(lab, Races, Program { sliders, ..Program::new("a.c", pair.source) });
            assert_eq!((report.races.len(), report.ending), (0, Ending::Exited(0)), "{}", pair.id);
            report.output
        });
        assert!(!before.is_empty() && before == after, "{}: {before} and {after}", pair.id);
    }
}

#[test]
fn a_vector_load_is_one_access() {
    let text = "typedef float V __attribute__((vector_size(16))); _Alignas(64) V a[64], b[64];
        int main(void) { for (int i = 0; i < 64; i++) a[i] = b[i]; }";
    let traffic = traffic(program(text));
    assert_eq!([traffic.accesses, traffic.requested], [128, 2048]);
}

#[test]
fn a_bad_trace_or_geometry_is_refused() {
    let setup = |text: &str, hierarchy| CacheSetup::new(Source::Trace(text.into()), hierarchy);
    let mut lab = Lab::new();
    assert!(lab.refusal(Request::Cache(setup("L 1,1\nno", hierarchy()))).contains("line 2, `no`"));
    let odd = Hierarchy::new(vec![Level::new(6, 1, 8)]);
    assert!(lab.refusal(Request::MissCurve(setup("L 1,1", odd))).contains("6 sets"));
}
