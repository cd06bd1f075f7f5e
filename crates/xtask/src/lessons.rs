//! Renders and checks the course's chapters.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::tools::Tools;
use crate::{files, stamp};

const OUTPUT: &str = "target/bound/lessons";
/// Enough to find a mistake in an exercise. The tests try many more.
const SEEDS: &str = "2";

/// Returns the folder that holds the result.
pub fn build(tools: &Tools) -> Result<&'static str> {
    let program = build_program(tools)?;
    stamp::when_changed(OUTPUT, &[&program, "lessons/chapters", "lessons/glossary"], || {
        files::clear_folder(OUTPUT)?;
        Command::new(&program).args(["--out", OUTPUT, "--seeds", SEEDS]).run()
    })?;
    Ok(OUTPUT)
}

pub fn check(tools: &Tools, arguments: &[String]) -> Result<()> {
    Command::new(build_program(tools)?).args(arguments).run()
}

fn build_program(tools: &Tools) -> Result<String> {
    tools.command("cargo").args(["build", "--quiet", "-p", "authoring"]).run()?;
    Ok(format!("target/debug/authoring{EXE_SUFFIX}"))
}
