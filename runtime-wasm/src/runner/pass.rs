//! One run of a program: what its workers share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};

use analysis::recording::{Recording, Segment};
use compiler::abi::parallel::{STOP_BYTE, flags_address};
use compiler::abi::{Flavour, Image};
use host::{DEFAULT_MEMORY_LIMIT, Fault, Host, Memory, Settings, Start};
use protocol::run::{RunRequest, WorkerTally};

use super::clock::RunClock;
use super::pace::Pace;
use crate::guest::GuestMemory;
use crate::scheduler::Scheduler;

/// The coordinator sets it before it sends the workers their messages.
pub static CURRENT: Mutex<Option<Arc<Pass>>> = Mutex::new(None);

/// About what a graph of a million strands takes, which is the most that can be drawn.
const MOST_ENTRIES: u32 = 4_000_000;

pub struct Pass {
    pub flavour: Flavour,
    pub workers: u32,
    pub host: Host,
    pub start: Start,
    pub scheduler: Scheduler,
    pub clock: RunClock,
    pub pace: Option<Pace>,
    /// Holds the root back until every worker can steal.
    pub everyone_ready: Barrier,
    pub marks_passed: AtomicU32,
    entries: AtomicU32,
    results: Mutex<Results>,
}

#[derive(Default)]
struct Results {
    /// Where `main` began, and where it ended.
    whole: Stretch,
    /// The first and the latest mark.
    marks: Stretch,
    segments: Vec<(u32, Segment)>,
}

#[derive(Default)]
struct Stretch {
    first: Option<Moment>,
    last: Option<Moment>,
}

struct Moment {
    milliseconds: f64,
    tallies: Vec<WorkerTally>,
}

impl Stretch {
    fn extend_to(&mut self, moment: Moment) {
        let end = if self.first.is_none() { &mut self.first } else { &mut self.last };
        *end = Some(moment);
    }

    fn ends(&self) -> Option<(&Moment, &Moment)> {
        self.first.as_ref().zip(self.last.as_ref())
    }
}

impl Pass {
    /// `memory` is zeroed.
    pub fn new(
        image: &Image,
        request: &RunRequest,
        workers: u32,
        pace: Option<Pace>,
        memory: &mut GuestMemory,
    ) -> Result<Pass, Fault> {
        let clock = RunClock::start();
        let settings = Settings {
            arguments: request.arguments.clone(),
            stdin: request.stdin.clone().into_bytes(),
            workers,
            memory_limit: Some(
                image.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT).min(memory.size() as u32),
            ),
            clock: Some(Box::new(clock)),
            ..Settings::default()
        };
        let host = Host::new(image, settings)?;
        let publishes_all = request.publishes_all || image.flavour == Flavour::Traced;
        Ok(Pass {
            flavour: image.flavour,
            workers,
            start: host.prepare(memory)?,
            host,
            scheduler: Scheduler::new(workers, publishes_all),
            clock,
            pace,
            everyone_ready: Barrier::new(workers as usize),
            marks_passed: AtomicU32::new(0),
            entries: AtomicU32::new(0),
            results: Mutex::default(),
        })
    }

    /// Ends the run wherever each worker is: in the program, in a service or in the scheduler.
    pub fn stop(&self, memory: &mut GuestMemory) {
        self.host.halt();
        self.scheduler.end();
        for worker in 0..self.workers {
            memory.raise_flag(flags_address(worker) + STOP_BYTE);
        }
    }

    pub fn note_mark(&self) {
        self.note(|results| &mut results.marks);
    }

    /// Called before `main` and after it.
    pub fn note_end_of_main(&self) {
        self.note(|results| &mut results.whole);
    }

    /// The moment is taken under the lock, so that a later one never has smaller tallies.
    fn note(&self, stretch: fn(&mut Results) -> &mut Stretch) {
        let mut results = self.results.lock().unwrap();
        let milliseconds = self.clock.milliseconds();
        let tallies = self.scheduler.tallies(milliseconds);
        stretch(&mut results).extend_to(Moment { milliseconds, tallies });
    }

    /// False once the recording is too long.
    pub fn count_entry(&self) -> bool {
        !self.is_overfull() && self.entries.fetch_add(1, Relaxed) < MOST_ENTRIES
    }

    pub fn is_overfull(&self) -> bool {
        self.entries.load(Relaxed) > MOST_ENTRIES
    }

    pub fn hand_in(&self, segments: Vec<(u32, Segment)>) {
        self.results.lock().unwrap().segments.extend(segments);
    }

    /// The milliseconds and the tallies of the marked region, or else of the whole program.
    pub fn region(&self) -> (f64, Vec<WorkerTally>) {
        let results = self.results.lock().unwrap();
        let Some((first, last)) = results.marks.ends().or(results.whole.ends()) else {
            return (0.0, vec![WorkerTally::default(); self.workers as usize]);
        };
        let tallies =
            last.tallies.iter().zip(&first.tallies).map(|(last, first)| last.since(*first));
        (last.milliseconds - first.milliseconds, tallies.collect())
    }

    pub fn take_recording(&self) -> Recording {
        let mut segments = std::mem::take(&mut self.results.lock().unwrap().segments);
        segments.sort_by_key(|(number, _)| *number);
        Recording {
            workers: self.workers,
            segments: segments.into_iter().map(|(_, it)| it).collect(),
        }
    }
}
