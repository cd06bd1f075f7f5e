//! Seeded random programs, free of undefined behaviour, must print the checksum that gcc's do.
//!
//! `SEEDS=1000..4000 cargo test -p host random` tries others. A file that fails is left in
//! `target/tmp`.

mod expression;
mod program;
mod statement;

use std::ops::Range;
use std::path::Path;
use std::{env, fs};

use compiler::abi::Flavour;

use crate::against_gcc::Program;

/// Programs share a file, since starting gcc costs more than compiling one.
const PROGRAMS_PER_FILE: usize = 20;

#[test]
fn random_programs_agree_with_gcc() {
    let seeds: Vec<u64> = seeds().collect();
    for seeds in seeds.chunks(PROGRAMS_PER_FILE) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random_{}.c", seeds[0]));
        fs::write(&path, file(seeds)).unwrap();
        Program::read(&path).check();
        fs::remove_file(path).unwrap();
    }
}

/// These need real workers to run.
#[test]
fn random_programs_give_valid_parallel_modules() {
    for seed in seeds().step_by(4) {
        for flavour in [Flavour::Parallel, Flavour::Traced] {
            let image = crate::build(&[crate::file("main.c", &file(&[seed]))], flavour);
            let verdict = wasmparser::validate(&image.wasm).map(drop);
            assert!(verdict.is_ok(), "seed {seed}, {flavour:?}: {verdict:?}");
        }
    }
}

fn seeds() -> Range<u64> {
    let Ok(range) = env::var("SEEDS") else { return 0..40 };
    let (start, end) = range.split_once("..").expect("SEEDS is a range, as in 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

fn file(seeds: &[u64]) -> String {
    let programs: String = seeds.iter().map(|&seed| program::program(seed)).collect();
    let calls: String = seeds.iter().map(|seed| format!("  p{seed}_run();\n")).collect();
    format!("{}{programs}int main(void) {{\n{calls}}}\n", include_str!("prelude.c"))
}
