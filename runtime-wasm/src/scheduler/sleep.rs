//! Parks workers that have nothing to do.

use super::sync::{AtomicBool, Condvar, Mutex, SeqCst};

#[derive(Default)]
pub struct Sleep {
    /// Set by a worker before its last look for work, and cleared by whoever wakes it. Both happen
    /// under the lock.
    has_sleepers: AtomicBool,
    /// Rises each time the sleepers are woken.
    epoch: Mutex<u64>,
    woken: Condvar,
}

/// The right to sleep until the next wake-up, even one that comes before the sleep begins.
pub struct Ticket(u64);

impl Sleep {
    pub fn announce(&self) -> Ticket {
        let epoch = self.epoch.lock().unwrap();
        self.has_sleepers.store(true, SeqCst);
        Ticket(*epoch)
    }

    pub fn wait(&self, ticket: Ticket) {
        let mut epoch = self.epoch.lock().unwrap();
        while *epoch == ticket.0 {
            epoch = self.woken.wait(epoch).unwrap();
        }
    }

    /// All, since a waiting owner may not take what has appeared. They spin for a while before they
    /// sleep again, which bounds how often this is more than one load.
    #[inline]
    pub fn wake_all(&self) {
        if self.has_sleepers.load(SeqCst) {
            self.wake_slowly();
        }
    }

    #[cold]
    fn wake_slowly(&self) {
        let mut epoch = self.epoch.lock().unwrap();
        self.has_sleepers.store(false, SeqCst);
        *epoch += 1;
        drop(epoch);
        self.woken.notify_all();
    }
}
