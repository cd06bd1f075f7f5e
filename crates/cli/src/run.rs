//! `spanlab run`

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use compiler::abi::{Flavour, Image};
use host::{Host, Machine, Outcome, Settings, SystemClock};
use protocol::Ending;

use crate::machine::{Native, Rehearsal, rehearse};
use crate::options::RunOptions;
use crate::outside::System;
use crate::session::Session;
use crate::watch::limit_message;
use crate::{annotate, console};

/// As after `abort`.
const FAULT: u8 = 134;
/// As from `timeout`.
const OUT_OF_TIME: u8 = 124;
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// The exit status.
pub fn run(options: &RunOptions) -> Result<u8> {
    let system = System::new(&options.program, Duration::MAX);
    let mut session = Session::for_run(&options.program, system.clone())?;
    let image = session.image(Flavour::Guarded)?;
    let (host, outcome) = match rehearse(&image, system.settings()) {
        Some(Rehearsal { host, outcome, output }) => {
            output.iter().for_each(|(stream, bytes)| console::write(*stream, bytes));
            (host, outcome)
        }
        None => run_compiled(&image, &system, options.time_limit)?,
    };
    console::flush();
    deliver_files(&host, &system, options.write_files)?;

    Ok(match driver::execution(&host, outcome, Vec::new()).ending {
        Ending::Exited(status) => status as u8,
        Ending::Fault { message, place } => {
            eprint!("{}", annotate::to_stderr().fault(&session.program.files, &message, place));
            if place.is_none() {
                eprint!("{}", annotate::note("`spanlab check` looks for the line"));
            }
            FAULT
        }
        Ending::Stopped => OUT_OF_TIME,
    })
}

fn run_compiled(
    image: &Image,
    system: &System,
    time_limit: Option<Duration>,
) -> Result<(Host, Outcome)> {
    let settings = Settings {
        clock: Some(Box::new(SystemClock::start())),
        sink: Some(Box::new(console::write)),
        ..system.settings()
    };
    let host = Host::new(image, settings).map_err(|fault| anyhow!(fault.message))?;
    thread::spawn(move || keep_watch(time_limit));
    let outcome = Native.run(image, &host, &mut ());
    Ok((host, outcome))
}

/// The program never polls, so that it runs at full speed. Only ending the process stops it.
fn keep_watch(time_limit: Option<Duration>) {
    let started = Instant::now();
    loop {
        thread::sleep(FLUSH_INTERVAL);
        console::flush();
        if let Some(limit) = time_limit.filter(|&limit| started.elapsed() >= limit) {
            console::exit_with(&annotate::error(&limit_message(limit)), OUT_OF_TIME);
        }
    }
}

fn deliver_files(host: &Host, system: &System, is_wanted: bool) -> Result<()> {
    for (name, bytes) in host.written_files() {
        let why_not = if !is_wanted {
            "`--write-files` saves it"
        } else if !system.may_open(&name) {
            "it is outside the current folder, and is not an argument"
        } else {
            fs::write(&name, bytes).with_context(|| format!("cannot write {name}"))?;
            continue;
        };
        eprint!("{}", annotate::note(&format!("{name} was written only in memory; {why_not}")));
    }
    Ok(())
}
