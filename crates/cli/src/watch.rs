//! Follows one analysed run: shows its progress on a terminal, and stops it at the time limit,
//! or for a change of engine.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use charts::number::short;
use driver::Watcher;
use protocol::{Ending, Progress};

use crate::machine::Tiered;
use crate::{PROBLEMS, annotate, console};

pub struct Watch {
    activity: &'static str,
    started: Instant,
    limit: Duration,
    machine: Tiered,
    /// `None` if nobody is looking.
    next_report: Option<Duration>,
    has_reported: bool,
    /// Dropping it calls off the watchdog.
    _alive: mpsc::Sender<()>,
}

const FIRST_REPORT: Duration = Duration::from_millis(500);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
const GRACE: Duration = Duration::from_secs(10);
const CLEAR_LINE: &str = "\r\x1b[K";

impl Watch {
    pub fn start(activity: &'static str, limit: Duration, machine: Tiered) -> Watch {
        let next_report = io::stderr().is_terminal().then_some(FIRST_REPORT);
        let (started, _alive) = (Instant::now(), start_watchdog(limit));
        Watch { activity, started, limit, machine, next_report, has_reported: false, _alive }
    }
}

pub fn limit_message(limit: Duration) -> String {
    format!(
        "time limit: the program was still running after {} s; `--time-limit` sets this",
        limit.as_secs_f64()
    )
}

/// To a grader, a program that never ends has failed like any other.
pub fn stop_as_fault(ending: Ending, limit: Duration) -> Ending {
    match ending {
        Ending::Stopped => Ending::Fault { message: limit_message(limit), place: None },
        other => other,
    }
}

/// Ends the process if the program does not answer its stop. A wait for input may begin just before
/// the limit and take as long again.
fn start_watchdog(limit: Duration) -> mpsc::Sender<()> {
    let (alive, receiver) = mpsc::channel();
    thread::spawn(move || {
        let patience = limit.saturating_mul(2).saturating_add(GRACE);
        if receiver.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            console::exit_with(&annotate::error(&limit_message(limit)), PROBLEMS);
        }
    });
    alive
}

impl Watcher for Watch {
    fn progress(&mut self, progress: Progress) {
        let elapsed = self.started.elapsed();
        if let Progress::Analysing { operations } = progress
            && self.next_report.is_some_and(|due| elapsed >= due)
        {
            let (operations, seconds) = (short(operations as f64), elapsed.as_secs());
            eprint!("{CLEAR_LINE}{}: {operations} operations in {seconds} s", self.activity);
            (self.next_report, self.has_reported) = (Some(elapsed + REPORT_INTERVAL), true);
        }
    }

    fn should_stop(&mut self) -> bool {
        self.machine.gives_up() || self.started.elapsed() >= self.limit
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if self.has_reported {
            eprint!("{CLEAR_LINE}");
        }
    }
}
