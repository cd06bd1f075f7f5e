use expect_test::expect;

use crate::Folder;

#[test]
fn included_files_are_found_on_disk() {
    let main = "#include \"parts/one.h\"\n#include <two.h>\n#include \"four.c\"
        int main(void) { return one() + TWO + four(); }";
    let folder = Folder::with("src/main.c", main)
        .and("src/parts/one.h", "#pragma once\n#include \"../parts/one.h\"\nint one(void);")
        .and("src/parts/one.c", "#include \"one.h\"\nint one(void) { return 1; }")
        .and("src/four.c", "int four(void) { return 4; }")
        .and("include/two.h", "#define TWO 2");
    folder.spanlab("run src/main.c src/parts/one.c -I include").assert_prints(7, "");
}

#[test]
fn the_way_that_a_file_was_saved_changes_nothing() {
    let text = "// Zoë's\n#define SET(x) \\\n  last = x\nint last;\nint main(void) {
  cilk_for (int i = 0; i < 4; i++)\n    SET(i); // déjà\n}\n";
    let plain = Folder::with("a.c", text).spanlab("check a.c --json").json();
    assert_eq!(plain["races"][0]["first"]["line"], 7);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 6] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace("  ", "\t").into(),
        format!("\u{feff}{text}").into(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16,
    ];
    for form in forms {
        assert_eq!(
            Folder::with("a.c", &form).spanlab("check a.c --json").json(),
            plain,
            "{form:?}"
        );
    }
}

#[test]
fn an_error_is_shown_in_its_source() {
    let folder = Folder::with("a.c", "int main(void) {\n  int count; /* é */ return cuont;\n}\n");
    let checked = folder.spanlab("check a.c --json");
    expect![[r#"
        error: there is no variable named `cuont` here
         --> a.c:2:29
          |
        2 |   int count; /* é */ return cuont;
          |                             ^^^^^
          |
          = help: did you mean `count`?

        error: the program does not compile: a.c:2: there is no variable named `cuont` here
    "#]]
    .assert_eq(&checked.stderr);
    assert!(checked.json()["error"].as_str().unwrap().contains("a.c:2"));
    assert_eq!(checked.status, 2);
}

#[test]
fn unusable_input_is_named() {
    let folder = Folder::with("a.out", b"\x7fELF\0\0")
        .and("empty.c", "")
        .and("huge.c", " ".repeat(5 << 20))
        .and("a.cpp", "int main() {}");
    for (name, cause) in [
        ("missing.c", "cannot read missing.c"),
        ("a.out", "not text"),
        ("empty.c", "main"),
        ("huge.c", "4 MiB"),
        ("a.cpp", "C++"),
    ] {
        folder.spanlab(&format!("check {name}")).assert_says(2, cause);
    }
}

#[test]
fn a_program_that_sets_its_workers_runs_with_a_warning() {
    let text = "#include <cilk/cilk_api.h>\nint main(void) {
        __cilkrts_end_cilk(); return __cilkrts_set_param(\"nworkers\", \"4\"); }";
    let folder = Folder::with("a.c", text);
    folder.spanlab("run a.c").assert_says(0, "changes nothing here");
    assert_eq!(folder.spanlab("run -w a.c").stderr, "");
}

#[test]
fn the_stub_header_elides_the_keywords() {
    let text = "#include <cilk/cilk_stub.h>\nint last;
        int main(void) { cilk_for (int i = 0; i < 4; i++) last = i; }";
    let checked = Folder::with("a.c", text).spanlab("check a.c");
    checked.assert_says(0, "nothing after it is parallel");
    assert!(checked.text().contains("Nothing was spawned"));
}
