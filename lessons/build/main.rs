//! Finds the examples, checks them, and writes the catalogue that the library includes.

mod check;
mod emit;
#[path = "../src/language/mod.rs"]
#[allow(unused_imports, reason = "the library uses more of it")]
mod language;
mod schema;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use schema::Example;

const FOLDER: &str = "examples";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut examples = Vec::new();
    for id in example_ids()? {
        match load(&id) {
            Ok(example) => examples.push(example),
            Err(problems) => {
                for problem in problems {
                    println!("cargo::error=lessons/{FOLDER}/{problem}");
                }
            }
        }
    }
    examples.sort_by_key(|example| example.description.order);
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("catalogue.rs"), emit::catalogue(&examples))
}

/// Either file makes an example, so that a missing partner is reported.
fn example_ids() -> io::Result<BTreeSet<String>> {
    let mut ids = BTreeSet::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let stem = name.strip_suffix(".c").or(name.strip_suffix(".toml"));
        ids.extend(stem.filter(|stem| !stem.starts_with('.')).map(str::to_owned));
    }
    Ok(ids)
}

fn load(id: &str) -> Result<Example, Vec<String>> {
    let read = |extension: &str| {
        let name = format!("{id}.{extension}");
        let text = fs::read_to_string(Path::new(FOLDER).join(&name));
        // Git on Windows may have changed the line ends.
        text.map(|text| text.replace("\r\n", "\n"))
            .map_err(|error| vec![format!("{name}:1: an example needs this file: {error}")])
    };
    check::example(id, &read("c")?, &read("toml")?)
}
