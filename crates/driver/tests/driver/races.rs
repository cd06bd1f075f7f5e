//! Races and memory faults. The samples' verdicts are model-labelled.

use protocol::inspection::RaceReport;
use protocol::{Ending, Program};

use crate::ask;
use crate::lab::Lab;

pub fn check(text: &str, arguments: &[&str]) -> RaceReport {
    let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
    ask!(Lab::new(), Races, Program { arguments, ..Program::new("test.c", text) })
}

/// Sorted, each with its lower line first.
pub fn racing_lines(report: &RaceReport) -> Vec<(u32, u32)> {
    let lines = report.races.iter().map(|race| (race.first.place.line, race.second.place.line));
    let mut pairs: Vec<_> = lines.map(|(a, b)| (a.min(b), a.max(b))).collect();
    pairs.sort_unstable();
    pairs
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_races(text: &str, arguments: &[&str], expected: &[(u32, u32)]) -> RaceReport {
    let report = check(text, arguments);
    assert!(matches!(report.ending, Ending::Exited(_)), "{:?} in\n{text}", report.ending);
    assert_eq!(racing_lines(&report), expected, "{:#?} in\n{text}", report.races);
    report
}

#[track_caller]
fn assert_fault(text: &str, arguments: &[&str], line: u32, words: &str) {
    let Ending::Fault { message, place } = check(text, arguments).ending else {
        panic!("no fault in\n{text}")
    };
    assert_eq!(place.map(|place| place.line), Some(line), "{message}");
    assert!(message.contains(words), "{message}");
}

/// `body` starts on line 3.
fn program(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\n{body}")
}

#[test]
fn the_racy_samples_race_on_their_lines() {
    for (name, arguments, lines, variable) in [
        ("box_office", &[][..], &[(11, 19), (41, 41)][..], "`seats_left`"),
        ("coin_change", &["100"], &[(18, 21)], "`"),
        ("grade_curve", &[], &[(15, 32), (37, 39)], "`best_raw`"),
        ("rainfall", &[], &[(15, 27)], "`mm` (the block allocated on line 6)"),
        ("rotations", &[], &[(10, 20)], "`work`"),
    ] {
        let report = assert_races(&read(&format!("tests/samples/{name}.c")), arguments, lines);
        assert!(
            report.races[0].variable.contains(variable),
            "{name}: {}",
            report.races[0].variable
        );
    }
}

#[test]
fn the_faulty_samples_fault_on_their_line() {
    assert_fault(&read("tests/samples/bucket_means.c"), &[], 15, "division by zero");
    assert_fault(&read("tests/samples/fence_posts.c"), &["6"], 10, "overrun");
    assert_fault(&read("tests/samples/org_chart.c"), &[], 8, "runaway recursion");
}

#[test]
fn sound_programs_get_no_report() {
    for folder in
        ["../host/tests/programs", "../host/tests/programs/stealing", "../../lessons/examples"]
    {
        for entry in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = entry.unwrap().path();
            let is_racy = path.file_name().unwrap().to_string_lossy().starts_with("race-");
            if path.extension().is_some_and(|extension| extension == "c") && !is_racy {
                let text = std::fs::read_to_string(path).unwrap();
                let arguments = text.lines().find_map(|line| line.strip_prefix("// arguments: "));
                assert_races(
                    &text,
                    &arguments.map_or(Vec::new(), |all| all.split(' ').collect()),
                    &[],
                );
            }
        }
    }
}

#[test]
fn the_racy_examples_race_until_they_are_fixed_as_they_suggest() {
    let fixes = [
        ("race-counter", (22, 22), "long count", "long cilk_reducer(zero, add) count"),
        ("race-sync", (19, 21), "  long total = left", "  cilk_sync; long total = left"),
    ];
    let racy = lessons::examples().iter().filter(|example| example.id.starts_with("race-"));
    assert_eq!(racy.count(), fixes.len());
    for (id, lines, mistake, fix) in fixes {
        let source = lessons::example(id).unwrap().source;
        assert_races(source, &[], &[lines]);
        assert_races(&source.replace(mistake, fix), &[], &[]);
    }
}

#[test]
fn neighbouring_bytes_do_not_race_but_overlapping_ones_do() {
    let text = program(
        "union { char bytes[8]; short halves[4]; } u;
        int main(void) {
          cilk_for (int i = 0; i < 4; i++) u.bytes[i] = i;
          cilk_spawn { u.bytes[3] = 1; }
          u.halves[2] = 2;
          u.halves[1] = 2;
        }",
    );
    assert_races(&text, &[], &[(6, 8)]);
}

#[test]
fn every_pair_of_lines_is_reported_and_not_just_the_last_writer() {
    let text = program(
        "int x;
        void both(void) { x = 1;
                          x = 2; }
        int main(void) { cilk_spawn both();
                         return x * 0; }",
    );
    assert_races(&text, &[], &[(4, 7), (5, 7)]);
}

#[test]
fn a_grain_hides_no_race() {
    let text = program(
        "int main(void) { int sum = 0;\n#pragma cilk grainsize 100\ncilk_for (int i = 0; i < 4; i++) sum += i; }",
    );
    assert_eq!(assert_races(&text, &[], &[(5, 5)]).races[0].variable, "`sum`");
}

#[test]
fn atomics_race_only_with_plain_accesses() {
    let text = program(
        "int count;
        void add(void) { __atomic_fetch_add(&count, 1, 5); }
        int main(void) { cilk_spawn add(); add();
                         return count * 0; }",
    );
    assert_races(&text, &[], &[(4, 6)]);
}

#[test]
fn services_of_the_host_are_seen() {
    let text = program(
        "char text[16];
        void fill(int n) { snprintf(text, sizeof text, \"%d\", n); }
        int main(void) { cilk_spawn fill(1);
                         puts(text); }",
    );
    assert_races(&text, &[], &[(4, 6)]);
}

#[test]
fn arguments_errno_rand_and_pedigrees_are_each_strands_own() {
    let text = program(
        "#include <cilk/cilk_api.h>
        typedef struct { long a[4]; } big;
        big change(big b) { b.a[0] += strtol(\"99999999999999999999\", 0, 10) + rand(); return b; }
        void draw(void) { printf(\"%d %lu\", 1, __cilkrts_get_dprand()); }
        int main(void) { big in = {0}, out[4];
          for (int i = 0; i < 4; i++) { out[i] = cilk_spawn change(in); cilk_spawn draw(); }
          cilk_for (int i = 0; i < 4; i++) draw(); }",
    );
    assert_races(&text, &[], &[]);
}

#[test]
fn each_kind_of_memory_fault_has_its_line() {
    for (statement, words) in [
        (
            "heap[4] = 1;",
            "heap overrun: this writes past the end of the block allocated on line 6 (index 4, but it holds only 4",
        ),
        ("return heap[-1];", "before the start"),
        ("local[argc + 3] = 1;", "stack overrun: this writes past the end of `local`"),
        ("return local[argc * 12];", "past the end of `local`"),
        ("global[argc * 4] = 1;", "global overrun: this writes past the end of `global`"),
        ("int *p = argc ? global : local; return p[4];", "past the end of `global`"),
        ("int vla[argc]; vla[1] = 0;", "stack overrun"),
        ("free(heap); int *again = malloc(16); return *heap + !again;", "use after free"),
        ("free(heap); free(heap);", "double free"),
        ("return *dangling();", "dead variable"),
        ("return *(int *)0x70000000;", "wild pointer"),
        ("sprintf((char *)local, \"%20d\", 1);", "past the end of `local`"),
        ("__builtin_memset(heap, 0, 17);", "heap overrun"),
    ] {
        let text = program(&format!(
            "int global[4];
            int *dangling(void) {{ int gone = 1; int *p = &gone; return p; }}
            int main(int argc, char **unused) {{ int local[4] = {{0}}; local[argc] = 1;
              int *heap = malloc(16);
              {statement}
            }}"
        ));
        assert_fault(&text, &[], 7, words);
    }
}

#[test]
fn a_lock_held_across_a_spawn_is_a_fault() {
    let text = program(
        "#include <pthread.h>
        pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; void nothing(void) {}
        int main(void) { pthread_mutex_lock(&lock);
          cilk_spawn nothing(); }",
    );
    assert_fault(&text, &[], 6, "held across a spawn");
}

#[test]
fn a_vector_races_on_exactly_its_sixteen_bytes() {
    let text = "typedef int ints __attribute__((vector_size(16), aligned(4)));
        int a[8];
        int main(void) {
          cilk_spawn { *(ints *)&a[1] = (ints){1, 2, 3, 4}; }
          a[0] = a[5];
          a[7] = a[4];
        }";
    assert_races(text, &[], &[(4, 6)]);
}
