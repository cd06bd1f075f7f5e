//! Where a worker's time has gone. Its worker writes it, and anyone may read it.

use std::sync::Mutex;

use protocol::run::WorkerTally;

/// Aligned so that no two workers' ledgers share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Ledger(Mutex<Page>);

#[derive(Clone, Copy, Default)]
pub enum Activity {
    Working,
    Stealing,
    #[default]
    Idle,
}

#[derive(Clone, Copy, Default)]
struct Page {
    closed: WorkerTally,
    activity: Activity,
    /// In milliseconds.
    since: f64,
}

impl Ledger {
    pub fn begin(&self, activity: Activity, now: f64) {
        let mut page = self.0.lock().unwrap();
        *page = Page { closed: page.tally(now), activity, since: now };
    }

    pub fn count_steals(&self, tried: u64, won: bool) {
        let tally = &mut self.0.lock().unwrap().closed;
        tally.steals_tried += tried;
        tally.steals += u64::from(won);
    }

    pub fn tally(&self, now: f64) -> WorkerTally {
        self.0.lock().unwrap().tally(now)
    }
}

impl Page {
    fn tally(&self, now: f64) -> WorkerTally {
        let mut tally = self.closed;
        let account = match self.activity {
            Activity::Working => &mut tally.working_milliseconds,
            Activity::Stealing => &mut tally.stealing_milliseconds,
            Activity::Idle => &mut tally.idle_milliseconds,
        };
        // Two workers' clocks can differ by a tick.
        *account += (now - self.since).max(0.0);
        tally
    }
}
