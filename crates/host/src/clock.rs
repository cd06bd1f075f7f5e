//! Real time, which the embedder supplies.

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
