use expect_test::expect;
use serde_json::{Value, json};

use crate::{ENDLESS, FIB, Folder};

const RACY: &str = "int total;
void add(int n) { total += n; }
int main(void) {
  cilk_spawn add(1);
  return total - 1;
}
";

#[test]
fn marked_fib_has_the_textbooks_work_and_span() {
    let checked = Folder::with("fib.c", FIB).spanlab("check fib.c --cost unit --json");
    let report = checked.json();
    let found = ["work", "span", "parallelism", "races", "fault"].map(|key| report[key].clone());
    assert_eq!(found, [json!(17), json!(8), json!(2.125), json!([]), Value::Null]);
    assert!(report["burdened_span"].as_u64() > Some(8));
    assert_eq!(checked.status, 0);
}

#[test]
fn a_race_names_both_accesses() {
    let folder = Folder::with("a.c", RACY);
    let checked = folder.spanlab("check a.c --json");
    let race = &checked.json()["races"][0];
    assert_eq!(race["first"], json!({ "kind": "write", "file": "a.c", "line": 2 }));
    assert_eq!(race["second"], json!({ "kind": "read", "file": "a.c", "line": 5 }));
    assert_eq!(checked.status, 1);

    let text = folder.spanlab("check a.c");
    expect![[r#"
        race: on `total`
         --> a.c:2:1
          |
        1 | int total;
          | ---------- made here
        2 | void add(int n) { total += n; }
          | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ this write
        ...
        5 |   return total - 1;
          |   ^^^^^^^^^^^^^^^^^ is parallel with this read

    "#]]
    .assert_eq(text.text().split("The whole program").next().unwrap());
}

#[test]
fn the_text_lists_regions_and_heavy_lines() {
    let checked = Folder::with("fib.c", FIB).spanlab("check fib.c");
    for part in ["The marked region", "=1+1", "fib.c:6", "cilk_spawn fib(n - 1)", "No races"] {
        assert!(checked.text().contains(part), "{part} in {}", checked.text());
    }
}

#[test]
fn the_csv_is_cilkscales() {
    let checked = Folder::with("fib.c", FIB).spanlab("check fib.c --csv");
    let tags: Vec<_> = checked.text().lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(tags, ["tag", "'=1+1", ""]);
}

#[test]
fn loops_have_grain_one_and_the_macro_keeps_its_value() {
    let text = "#define GRAIN 8\nint a[64];
        int main(void) { cilk_for (int i = 0; i < 64; i++) a[i] = i; return GRAIN; }";
    let folder = Folder::with("a.c", text);
    for (flags, spawns, grain) in [("", 63, 8), ("--grain 16", 3, 16)] {
        let report = folder.spanlab(&format!("check a.c --json {flags}")).json();
        assert_eq!((&report["spawns"], &report["exit_status"]), (&json!(spawns), &json!(grain)));
    }
}

#[test]
fn no_argument_is_ever_assumed() {
    let text = "#include <stdio.h>\nint main(int argc, char **argv) {
        if (argc < 2) return puts(\"usage: a N\"), 1;
        cilk_spawn puts(argv[1]); }";
    let folder = Folder::with("a.c", text);
    assert_eq!(folder.spanlab("check a.c --json").json()["output"], "usage: a N\n");
    assert!(
        folder.spanlab("check a.c").text().contains("status 1. Its output ended with:\n  usage")
    );
    assert_eq!(folder.spanlab("schedule a.c -P 2 --json").json()["tasks"], 1);
}

#[test]
fn every_run_sees_the_same_input() {
    let text = "#include <stdio.h>\nint n, last;
        int main(void) { scanf(\"%d\", &n); cilk_for (int i = 0; i < n; i++) last = i; }";
    let report = Folder::with("a.c", text).spanlab_with_input("check a.c --json", "8").json();
    assert_eq!((&report["spawns"], &report["races"][0]["first"]["line"]), (&json!(7), &json!(3)));
    assert_eq!(report["regions"][0]["work"], report["work"]);
}

#[test]
fn an_endless_loop_or_wait_is_a_fault() {
    let waiting = "#include <stdio.h>\nint main(void) { return getchar(); }";
    let two_entries = "int n; int main(void) { if (n) goto b; a: n++; b: n--; goto a; }";
    let folder = Folder::with("loop.c", ENDLESS).and("wait.c", waiting).and("goto.c", two_entries);
    for name in ["loop.c", "wait.c", "goto.c"] {
        let checked = folder.spanlab(&format!("check {name} --json --time-limit 0.2"));
        assert!(checked.json()["fault"]["message"].as_str().unwrap().starts_with("time limit"));
        assert_eq!(checked.status, 1);
    }
}

#[test]
fn a_volatile_local_is_really_stored() {
    let folder = Folder::with("a.c", "int main(void) { KIND int sink = 0; sink = 1; return 0; }");
    let work =
        |kind| folder.spanlab(&format!("check a.c --json -D KIND={kind}")).json()["work"].as_u64();
    assert!(work("volatile") > work(""));
}
