//! `spanlab`: runs, checks and schedules Cilk C programs without a browser. See `docs/cli.md`.

mod annotate;
mod cache;
mod check;
mod console;
mod fit;
mod graph_file;
mod machine;
mod options;
mod outside;
mod run;
mod schedule;
mod session;
mod sources;
mod table;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use serde_json::json;

use options::Command;

/// What a command prints, and whether it found races or a fault.
pub struct Findings {
    pub text: String,
    pub has_problems: bool,
}

const PROBLEMS: u8 = 1;
const UNUSABLE_INPUT: u8 = 2;

fn main() -> ExitCode {
    let command = Command::parse();
    machine::with_room_for_calls(|| perform(&command))
}

fn perform(command: &Command) -> ExitCode {
    let status = match command {
        Command::Run(options) => run::run(options),
        Command::Fit(options) => fit::fit(options).map(present),
        Command::Cache(options) => cache::cache(options).map(present),
        Command::Check(options) => check::check(options).map(present),
        Command::Schedule(options) => schedule::schedule(options).map(present),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        let message = format!("{error:#}");
        eprint!("{}", annotate::error(&message));
        if command.wants_json() {
            print(&format!("{:#}\n", json!({ "error": message })));
        }
        UNUSABLE_INPUT
    }))
}

fn present(findings: Findings) -> u8 {
    print(&findings.text);
    if findings.has_problems { PROBLEMS } else { 0 }
}

/// A reader that has gone away, as `head` does, is no reason to panic.
fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}
