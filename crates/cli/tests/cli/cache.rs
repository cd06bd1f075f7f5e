use crate::{ENDLESS, Folder};

const BLOCKS: &str = " L 0,4\n L 20,4\nI  400000,3\n L 0,4\n L 18,4\n L 20,4\n";
const SWEEP: &str = "_Alignas(64) int a[1024];
int main(void) { int sum = 0; for (int i = 0; i < 2048; i++) sum += a[i % 1024]; return sum; }";

fn figures(folder: &Folder, line: &str) -> [u64; 6] {
    let report = folder.spanlab(&format!("cache --json {line}")).json();
    ["hits", "misses", "evictions", "compulsory", "capacity", "conflict"]
        .map(|key| report[key].as_u64().unwrap())
}

#[test]
fn takes_a_trace_however_it_is_named_or_saved() {
    let wide: Vec<u8> =
        format!("\u{feff}{BLOCKS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with("a.trace", BLOCKS).and("b", BLOCKS).and("c.txt", wide);
    for name in ["a.trace", "b", "c.txt"] {
        let found = figures(&folder, &format!("{name} --sets 2 --ways 2 --line 4"));
        assert_eq!(found, [1, 4, 2, 3, 0, 1], "{name}");
    }
}

#[test]
fn takes_a_program() {
    let folder = Folder::with("a.c", SWEEP);
    assert_eq!(figures(&folder, "a.c --sets 4 --ways 2 --line 64"), [1920, 128, 120, 64, 64, 0]);
    let finished = folder.spanlab("cache a.c --sets 4 --ways 2 --line 64 --l2 64,4,64");
    let text = finished.text();
    assert!(text.contains("L2, simulated") && text.contains("a.c:2"), "{text}");
}

#[test]
fn names_what_cannot_be_used() {
    let folder = Folder::with("a.trace", BLOCKS).and("bad.trace", " L 10,1\n X 20,1\n");
    folder.spanlab("cache a.trace --sets 3 --ways 1 --line 4").assert_says(2, "3 sets");
    folder.spanlab("cache a.trace --sets 2 --ways 0 --line 4").assert_says(2, "0 ways");
    folder.spanlab("cache a.trace --sets 2 --ways 1 --line 48").assert_says(2, "48 bytes");
    folder.spanlab("cache bad.trace --sets 2 --ways 1 --line 4").assert_says(2, "line 2, `X 20,1`");
}

#[test]
fn an_endless_loop_is_a_fault() {
    let folder = Folder::with("a.c", ENDLESS);
    let line = "cache a.c --sets 1 --ways 1 --line 4 --time-limit 0.2";
    folder.spanlab(line).assert_says(1, "time limit");
}
