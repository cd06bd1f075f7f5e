//! Programs in the style of students' homework, with their output, races and faults.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn every_sample_gives_its_output_races_and_fault() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("samples.json")).unwrap();
    assert_eq!(samples.len(), 16);
    for sample in samples {
        let name = sample["file"].as_str().unwrap();
        let arguments: Vec<String> = serde_json::from_value(sample["args"].clone()).unwrap();
        let (folder, arguments) = (Folder::with(name, source(name)), arguments.join(" "));
        let checked = folder.spanlab(&format!("check {name} --json -- {arguments}"));
        let (report, fault) = (checked.json(), &checked.json()["fault"]);

        let Some(stdout) = sample["stdout"].as_str() else {
            assert_eq!((&fault["file"], &fault["line"]), (&json!(name), &sample["fault_line"]));
            assert_eq!(checked.status, 1, "{name}");
            continue;
        };
        folder.spanlab(&format!("run {name} -- {arguments}")).assert_prints(0, stdout);
        let expected: BTreeSet<[u64; 2]> = serde_json::from_value(sample["races"].clone()).unwrap();
        let found: BTreeSet<_> = report["races"].as_array().unwrap().iter().map(lines).collect();
        assert_eq!((&found, fault), (&expected, &Value::Null), "{name}");
        assert_eq!(checked.status, i32::from(!expected.is_empty()), "{name}");
    }
}

fn lines(race: &Value) -> [u64; 2] {
    let mut lines = ["first", "second"].map(|access| race[access]["line"].as_u64().unwrap());
    lines.sort_unstable();
    lines
}

/// The sound ones are among the compiler's tests, and the rest among the driver's.
fn source(name: &str) -> Vec<u8> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    fs::read(crates.join(format!("host/tests/programs/sample_{name}")))
        .or_else(|_| fs::read(crates.join("driver/tests/samples").join(name)))
        .unwrap()
}
