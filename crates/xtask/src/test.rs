//! Every check and test. A failure does not stop the rest, and the last line counts them all.

use std::process::Command;

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::server::Server;
use crate::toolchain::TARGET;
use crate::tools::Tools;
use crate::{browsers, engine, site};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
/// These are linted for wasm instead.
const NOT_NATIVE: [&str; 4] = ["--exclude", "app", "--exclude", "rayon-kernels"];

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    let mut tally = Tally::default();
    for (name, mut command) in checks(tools) {
        tally.step(name, || command.run().map(|()| Count { passed: 1, failed: 0 }));
    }
    tally.step("native tests", || {
        let mut cargo = tools.command("cargo");
        count_tests(cargo.args([
            "test",
            "--workspace",
            "--no-fail-fast",
            "--exclude",
            "rayon-kernels",
        ]))
    });
    tally.step("browser tests", || {
        site::prepare(tools, options)?;
        let mut playwright = tools.npm_program("playwright");
        browsers::provide_chromium(tools, &mut playwright)?;
        playwright.env("SPANLAB_URL", Server::in_background(site::FOLDER)?).env("FORCE_COLOR", "0");
        count_tests(playwright.args(["test", "--config", "e2e"]))
    });

    for name in &tally.failed_steps {
        println!("Failed: {name}");
    }
    println!("{} passed, {} failed", tally.total.passed, tally.total.failed);
    if tally.total.failed > 0 {
        std::process::exit(1);
    }
    Ok(())
}

fn checks(tools: &Tools) -> Vec<(&'static str, Command)> {
    let with = |mut command: Command, arguments: &[&[&str]]| {
        command.args(arguments.concat());
        command
    };
    let cargo = |arguments: &[&[&str]]| with(tools.command("cargo"), arguments);
    let native = ["clippy", "--locked", "--workspace", "--all-targets"];
    let page = ["clippy", "-p", "app", "--all-targets", "--target", TARGET];
    let workers = ["-p", "runtime-wasm", "-p", "rayon-kernels"];
    vec![
        ("Rust format", cargo(&[&["fmt", "--all", "--check"]])),
        (
            "script format and lints",
            with(tools.npm_program("biome"), &[&["ci", "--error-on-warnings"]]),
        ),
        ("script types", tools.npm_program("tsc")),
        (
            "service worker types",
            with(tools.npm_program("tsc"), &[&["-p", "assets/service-worker"]]),
        ),
        ("native lints", cargo(&[&native, &NOT_NATIVE, &DENY_WARNINGS])),
        ("page lints", cargo(&[&page, &DENY_WARNINGS])),
        ("engine lints", with(engine::cargo(tools, "clippy"), &[&workers, &DENY_WARNINGS])),
    ]
}

#[derive(Debug, Default, PartialEq)]
struct Count {
    passed: u32,
    failed: u32,
}

#[derive(Default)]
struct Tally {
    total: Count,
    failed_steps: Vec<&'static str>,
}

impl Tally {
    fn step(&mut self, name: &'static str, step: impl FnOnce() -> Result<Count>) {
        println!("\n== {name}");
        let count = step().unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            Count { passed: 0, failed: 1 }
        });
        self.total.passed += count.passed;
        self.total.failed += count.failed;
        self.failed_steps.extend((count.failed > 0).then_some(name));
    }
}

fn count_tests(command: &mut Command) -> Result<Count> {
    let (printed, succeeded) = command.watch()?;
    let mut count = read_summaries(&printed);
    // A runner that crashes, or whose tests do not compile, prints no count of failures.
    count.failed = count.failed.max(u32::from(!succeeded));
    Ok(count)
}

/// Adds up the summary lines of cargo and of Playwright.
fn read_summaries(printed: &str) -> Count {
    let mut count = Count::default();
    for line in printed.lines() {
        let summary = line.strip_prefix("test result:").and_then(|rest| rest.split_once('.'));
        for clause in summary.map_or(line, |(_, clauses)| clauses).split(';') {
            let mut words = clause.split_whitespace();
            match (words.next().and_then(|word| word.parse::<u32>().ok()), words.next()) {
                (Some(number), Some("passed")) => count.passed += number,
                (Some(number), Some("failed")) => count.failed += number,
                _ => {}
            }
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_up_both_kinds_of_summary() {
        let printed = "test a ... ok\n\
            test result: FAILED. 3 passed; 1 failed; 0 ignored; finished in 0.1s\n\
            \x20 2 failed\n  10 passed (4.1s)\n";
        assert_eq!(read_summaries(printed), Count { passed: 13, failed: 3 });
    }
}
