//! The part of a worker's deque that thieves can see.

use std::collections::VecDeque;
use std::sync::Arc;

use super::join::Join;
use super::sync::{AtomicU32, AtomicUsize, Mutex, SeqCst};

/// Aligned so that no two workers' deques share a cache line.
#[repr(align(128))]
pub struct Deque {
    /// A copy of the length, written under the lock, so that thieves can pass by without it.
    length: AtomicUsize,
    inner: Mutex<Inner>,
}

struct Inner {
    /// The head is at the front.
    records: VecDeque<u32>,
    /// Written by the owner. `None` in the root segment.
    segment: Option<Segment>,
    /// Pushed by thieves, and popped by the owner as it finds its entries gone.
    losses: Vec<Loss>,
}

/// A stolen continuation that a worker runs.
#[derive(Clone)]
pub struct Segment {
    pub record: u32,
    pub number: u32,
    pub join: Arc<Join>,
}

pub struct Loss {
    /// The number of the thief's segment.
    pub segment: u32,
    /// What to wait for, if the victim owns the frame.
    pub join: Option<Arc<Join>>,
}

pub enum Attempt {
    Won(Segment),
    Nothing,
    /// Someone held the lock, so there may be something after all.
    Contended,
}

impl Deque {
    pub fn new(capacity: usize) -> Deque {
        let inner =
            Inner { records: VecDeque::with_capacity(capacity), segment: None, losses: Vec::new() };
        Deque { length: AtomicUsize::new(0), inner: Mutex::new(inner) }
    }

    pub fn length(&self) -> usize {
        self.length.load(SeqCst)
    }

    pub fn push(&self, record: u32) {
        let mut inner = self.inner.lock().unwrap();
        inner.records.push_back(record);
        self.length.store(inner.records.len(), SeqCst);
    }

    pub fn pop(&self) -> Result<(), Loss> {
        let mut inner = self.inner.lock().unwrap();
        if inner.records.pop_back().is_none() {
            // Only a wild store into the private deque makes a pop that has no push.
            return inner.losses.pop().map_or(Ok(()), Err);
        }
        self.length.store(inner.records.len(), SeqCst);
        Ok(())
    }

    /// Takes the head, if the owner is working within `awaited`.
    pub fn steal(&self, awaited: Option<&Join>, segments: &AtomicU32) -> Attempt {
        if self.length() == 0 {
            return Attempt::Nothing;
        }
        let Ok(mut inner) = self.inner.try_lock() else { return Attempt::Contended };
        let current = inner.segment.as_ref();
        if awaited.is_some_and(|awaited| !current.is_some_and(|it| it.join.is_within(awaited))) {
            return Attempt::Nothing;
        }
        let Some(record) = inner.records.pop_front() else { return Attempt::Nothing };
        self.length.store(inner.records.len(), SeqCst);

        let (join, victim_owns_frame) = match &inner.segment {
            Some(current) if current.record == record => (current.join.clone(), false),
            current => (Arc::new(Join::new(current.as_ref().map(|it| it.join.clone()))), true),
        };
        join.enter();
        let number = segments.fetch_add(1, SeqCst);
        inner.losses.push(Loss { segment: number, join: victim_owns_frame.then(|| join.clone()) });
        Attempt::Won(Segment { record, number, join })
    }

    /// Says which segment the owner runs from now on, and returns the one before.
    pub fn switch_segment(&self, segment: Option<Segment>) -> Option<Segment> {
        std::mem::replace(&mut self.inner.lock().unwrap().segment, segment)
    }
}
