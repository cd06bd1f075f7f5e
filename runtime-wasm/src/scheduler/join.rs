//! What the owner of a robbed frame waits for.

use std::sync::Arc;

use super::sync::{AtomicU32, Mutex, SeqCst};

pub struct Join {
    /// The join of the segment that owns the frame; `None` in the root segment.
    parent: Option<Arc<Join>>,
    /// Thieves raise it under their victim's lock, and lower it when their segment ends.
    running: AtomicU32,
    /// Each finished segment's number and reducer views, if it has any.
    views: Mutex<Vec<(u32, u32)>>,
}

impl Join {
    pub fn new(parent: Option<Arc<Join>>) -> Join {
        Join { parent, running: AtomicU32::new(0), views: Mutex::default() }
    }

    pub fn enter(&self) {
        self.running.fetch_add(1, SeqCst);
    }

    /// True for the last segment to leave. This releases the segment's writes to [`Join::is_done`].
    pub fn leave(&self, segment: u32, views: u32) -> bool {
        if views != 0 {
            self.views.lock().unwrap().push((segment, views));
        }
        self.running.fetch_sub(1, SeqCst) == 1
    }

    pub fn is_done(&self) -> bool {
        self.running.load(SeqCst) == 0
    }

    /// Left to right.
    pub fn take_views(&self) -> impl Iterator<Item = u32> + use<> {
        let mut views = std::mem::take(&mut *self.views.lock().unwrap());
        views.sort_unstable();
        views.into_iter().map(|(_, views)| views)
    }

    pub fn is_within(&self, ancestor: &Join) -> bool {
        let mut line = std::iter::successors(Some(self), |join| join.parent.as_deref());
        line.any(|join| std::ptr::eq(join, ancestor))
    }
}
