//! Real time, which the embedder supplies.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

pub trait Clock: Send + Sync {
    /// The time since the run began. Every worker must get the same answer.
    fn elapsed(&self) -> Duration;

    /// The time from 1970 to the start of the run.
    fn start_time(&self) -> Duration;

    /// Blocks the calling worker. The host asks for a few milliseconds at a time.
    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

/// The operating system's clock. There is none in a browser.
pub struct SystemClock {
    started: Instant,
    start_time: Duration,
}

impl SystemClock {
    pub fn start() -> SystemClock {
        let start_time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        SystemClock { started: Instant::now(), start_time }
    }
}

impl Clock for SystemClock {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn start_time(&self) -> Duration {
        self.start_time
    }
}

/// The time that a program sees, in nanoseconds.
pub(crate) struct Time {
    real: Option<Box<dyn Clock>>,
    /// Without a real clock, these two make up the time.
    operations: AtomicU64,
    slept: AtomicU64,
}

/// The date of every run that has no real clock: 1 January 2025.
const FIXED_START: Duration = Duration::from_secs(1_735_689_600);
/// How long a sleeping worker may take to notice that the run has ended.
const NAP: Duration = Duration::from_millis(5);

impl Time {
    pub fn new(real: Option<Box<dyn Clock>>) -> Time {
        Time { real, operations: AtomicU64::new(0), slept: AtomicU64::new(0) }
    }

    pub fn count_operations(&self, so_far: u64) {
        self.operations.store(so_far, Relaxed);
    }

    pub fn elapsed(&self) -> i64 {
        let counted = || self.operations.load(Relaxed).wrapping_add(self.slept.load(Relaxed));
        let real = self.real.as_ref().map(|clock| clock.elapsed().as_nanos() as u64);
        (real.unwrap_or_else(counted) & i64::MAX as u64) as i64
    }

    pub fn start_time(&self) -> i64 {
        self.real.as_ref().map_or(FIXED_START, |clock| clock.start_time()).as_nanos() as i64
    }

    pub fn sleep(&self, nanoseconds: i64, mut is_over: impl FnMut() -> bool) {
        let nanoseconds = nanoseconds.max(0) as u64;
        let Some(clock) = &self.real else {
            self.slept.fetch_add(nanoseconds, Relaxed);
            return;
        };
        let end = clock.elapsed() + Duration::from_nanos(nanoseconds);
        while let Some(left) = end.checked_sub(clock.elapsed()).filter(|left| !left.is_zero())
            && !is_over()
        {
            clock.sleep(left.min(NAP));
        }
    }
}
