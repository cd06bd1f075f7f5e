//! One run of a program: what its workers share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};

use analysis::recording::{Recording, Segment};
use compiler::abi::parallel::{STOP_BYTE, flags_address};
use compiler::abi::{Flavour, Image};
use host::{Fault, Host, Memory, Settings, Start};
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
    whole: Option<(f64, f64)>,
    /// The times of the first and the latest mark.
    marks: Option<(f64, Option<f64>)>,
    tallies: Vec<WorkerTally>,
    segments: Vec<(u32, Segment)>,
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
            memory_limit: memory.size() as u32,
            clock: Some(Box::new(clock)),
            ..Settings::default()
        };
        let host = Host::new(image, settings)?;
        let tallies = vec![WorkerTally::default(); workers as usize];
        Ok(Pass {
            flavour: image.flavour,
            workers,
            start: host.prepare(memory)?,
            host,
            scheduler: Scheduler::new(workers, image.flavour == Flavour::Traced),
            clock,
            pace,
            everyone_ready: Barrier::new(workers as usize),
            marks_passed: AtomicU32::new(0),
            entries: AtomicU32::new(0),
            results: Mutex::new(Results { tallies, ..Results::default() }),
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
        let now = self.clock.milliseconds();
        let marks = &mut self.results.lock().unwrap().marks;
        *marks = Some(marks.map_or((now, None), |(first, _)| (first, Some(now))));
    }

    pub fn note_whole_run(&self, started: f64) {
        self.results.lock().unwrap().whole = Some((started, self.clock.milliseconds()));
    }

    /// False once the recording is too long.
    pub fn count_entry(&self) -> bool {
        !self.is_overfull() && self.entries.fetch_add(1, Relaxed) < MOST_ENTRIES
    }

    pub fn is_overfull(&self) -> bool {
        self.entries.load(Relaxed) > MOST_ENTRIES
    }

    pub fn hand_in(&self, worker: u32, tally: WorkerTally, segments: Vec<(u32, Segment)>) {
        let mut results = self.results.lock().unwrap();
        results.tallies[worker as usize] = tally;
        results.segments.extend(segments);
    }

    pub fn milliseconds(&self) -> f64 {
        let results = self.results.lock().unwrap();
        let region = results.marks.and_then(|(first, last)| Some((first, last?)));
        region.or(results.whole).map_or(0.0, |(start, end)| end - start)
    }

    pub fn tallies(&self) -> Vec<WorkerTally> {
        self.results.lock().unwrap().tallies.clone()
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
