//! The requests of one channel: at most one in flight, and one waiting.

use futures::channel::oneshot;
use leptos::prelude::*;
use protocol::{Progress, Reply};

use super::EngineError;
use super::connection::RequestId;

pub type Answer = Result<Reply, EngineError>;

#[derive(Default)]
pub struct Lane {
    pub in_flight: Option<Flight>,
    pub waiting: Option<Pending>,
    pub progress: ArcRwSignal<Option<Progress>>,
    /// Its asker has gone, so it is dropped once nothing is in flight.
    pub is_dismissed: bool,
}

/// Dropping it tells the asker that it was superseded.
pub struct Pending {
    pub bytes: Vec<u8>,
    pub attachment: Option<web_sys::Blob>,
    pub answer: oneshot::Sender<Answer>,
}

pub struct Flight {
    pub id: RequestId,
    pub request: Pending,
    pub phase: Phase,
    pub is_stopped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// Not started, or still within the time that a quick request takes.
    Young,
    Long,
    Cancelled,
}

impl Lane {
    pub fn stop(&mut self) {
        if let Some(waiting) = self.waiting.take() {
            waiting.resolve(Err(EngineError::Stopped));
        }
        if let Some(flight) = &mut self.in_flight {
            flight.is_stopped = true;
        }
    }

    /// Part of an answer is of use only to someone who asked for the stop.
    pub fn land(&mut self, reply: Reply, is_partial: bool) {
        if let Some(flight) = self.end_flight().filter(|flight| flight.is_stopped || !is_partial) {
            flight.request.resolve(Ok(reply));
        }
    }

    /// The worker is being replaced. A request that is still wanted goes to the next one.
    pub fn recall(&mut self) {
        match self.end_flight() {
            Some(flight) if flight.is_stopped => flight.request.resolve(Err(EngineError::Stopped)),
            Some(flight) => _ = self.waiting.get_or_insert(flight.request),
            None => {}
        }
    }

    pub fn fail(&mut self, reason: &str) {
        let in_flight = self.end_flight().map(|flight| flight.request);
        for request in in_flight.into_iter().chain(self.waiting.take()) {
            request.resolve(Err(EngineError::Failed(reason.to_owned())));
        }
    }

    fn end_flight(&mut self) -> Option<Flight> {
        self.progress.maybe_update(|progress| progress.take().is_some());
        self.in_flight.take()
    }
}

impl Pending {
    fn resolve(self, answer: Answer) {
        // The asker may have left.
        let _ = self.answer.send(answer);
    }
}
