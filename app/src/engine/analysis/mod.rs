//! Asks the analysis workers to compile, simulate and draw.
//!
//! Each of an asker's channels has at most one request in flight, and one waiting.
//! A new request replaces the waiting one. The one in flight is left to finish if it is quick, so
//! that the picture follows a drag, and is cancelled otherwise. A channel's answers therefore
//! arrive in the order asked, and a late one can never overwrite a newer one.

mod client;
mod connection;
mod lane;

use std::cell::Cell;
use std::fmt;

use leptos::prelude::*;
use protocol::{Channel, Progress, Reply, Request};

use client::Station;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Starting,
    Ready,
    /// Why the worker is gone. [`restart`] or the next request for a picture starts another.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineError {
    /// A newer request took this one's place, and its answer will follow.
    Superseded,
    /// [`Asker::stop`] ended the request before the engine had anything to say.
    Stopped,
    /// As in [`Status::Failed`].
    Failed(String),
}

/// Has channels of its own, so that the figures on a page do not replace each other's requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Asker(u32);

impl Asker {
    /// Its requests are stopped when the component that made it leaves the page.
    pub fn new() -> Asker {
        let asker = Asker(ASKERS.replace(ASKERS.get() + 1));
        on_cleanup(move || {
            Station::ALL.iter().for_each(|it| it.with(|client| client.dismiss(asker)))
        });
        asker
    }

    /// Sends the request now, whether or not the answer is awaited.
    pub fn ask(
        self,
        request: Request,
    ) -> impl Future<Output = Result<Reply, EngineError>> + 'static {
        let answer = Station::of(request.channel()).with(|client| client.ask(self, request));
        // The client drops a request that another has replaced.
        async { answer.await.unwrap_or(Err(EngineError::Superseded)) }
    }

    /// Ends whatever it has asked. A stopped analysis may still answer with what it has.
    pub fn stop(self) {
        Station::ALL.iter().for_each(|station| station.with(|client| client.stop(self)));
    }

    /// How far the channel's request has come. Quick requests report nothing.
    pub fn progress(self, channel: Channel) -> Signal<Option<Progress>> {
        Station::of(channel).with(|client| client.progress(self, channel)).into()
    }
}

/// The state of the worker that draws pictures. The others report through their answers.
pub fn status() -> Signal<Status> {
    Station::Pictures.with(|client| client.status.clone()).into()
}

/// Rises at each [`restart`], after which whatever failed is worth asking again.
pub fn generation() -> Signal<u32> {
    GENERATION.with(Clone::clone).into()
}

/// Starts afresh after a failure.
pub fn restart() {
    Station::Pictures.with(|client| client.replace_worker());
    GENERATION.with(|generation| generation.update(|count| *count += 1));
}

thread_local! {
    static ASKERS: Cell<u32> = const { Cell::new(0) };
    static GENERATION: ArcRwSignal<u32> = ArcRwSignal::new(0);
}

impl fmt::Display for EngineError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            EngineError::Superseded => "A newer request replaced this one.",
            EngineError::Stopped => "Stopped.",
            EngineError::Failed(reason) => reason,
        })
    }
}
