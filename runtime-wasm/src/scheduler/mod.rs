//! Work stealing by continuations. `README.md` gives the protocols.

mod deque;
mod join;
mod ledger;
mod sleep;
mod sync;
#[cfg(test)]
mod tests;
mod worker;

use protocol::run::WorkerTally;

use deque::Deque;
use ledger::Ledger;
use sleep::Sleep;
use sync::{AtomicBool, AtomicU32, SeqCst};
pub use worker::Worker;

/// What the workers of one run share.
pub struct Scheduler {
    deques: Vec<Deque>,
    ledgers: Vec<Ledger>,
    sleep: Sleep,
    /// Set by the root's worker when `main` returns, or by anyone to stop the run.
    is_over: AtomicBool,
    /// How many segments have been numbered. Thieves raise it.
    segments: AtomicU32,
    /// How many continuations each worker shows to thieves.
    shown: usize,
}

/// One worker's way into the running program. `stack` is where the free part of its stack begins.
pub trait Program {
    /// Runs a stolen continuation to the end of its segment, and returns its reducer views.
    fn resume(&self, theft: Theft, stack: u32) -> Result<u32, Stopped>;

    /// Reduces those views into the running segment's.
    fn merge(&self, views: u32, stack: u32) -> Result<(), Stopped>;

    /// This worker has found that its continuation became that segment.
    fn robbed(&self, segment: u32);

    /// In milliseconds.
    fn now(&self) -> f64;
}

#[derive(Clone, Copy, Debug)]
pub struct Theft {
    pub record: u32,
    pub victim: u32,
    /// From 1, since the root segment is 0.
    pub segment: u32,
}

/// The run ended early, by a trap, by `exit` or by the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl Scheduler {
    /// The oldest continuations hold the most work, so a few are enough to keep thieves busy.
    const USUALLY_SHOWN: usize = 4;

    pub fn new(workers: u32, publishes_all: bool) -> Scheduler {
        let shown = match workers {
            _ if publishes_all => usize::MAX,
            1 => 0,
            _ => Scheduler::USUALLY_SHOWN,
        };
        Scheduler {
            deques: (0..workers).map(|_| Deque::new(Scheduler::USUALLY_SHOWN)).collect(),
            ledgers: (0..workers).map(|_| Ledger::default()).collect(),
            sleep: Sleep::default(),
            is_over: AtomicBool::new(false),
            segments: AtomicU32::new(1),
            shown,
        }
    }

    /// Makes every worker that seeks work, or waits at a sync, give up.
    pub fn end(&self) {
        self.is_over.store(true, SeqCst);
        self.sleep.wake_all();
    }

    /// From the start of the run until `now`, for each worker.
    pub fn tallies(&self, now: f64) -> Vec<WorkerTally> {
        self.ledgers.iter().map(|ledger| ledger.tally(now)).collect()
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(SeqCst)
    }
}
