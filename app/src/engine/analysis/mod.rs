//! Asks the analysis workers to compile, simulate and draw.
//!
//! Every request belongs to a channel, which has at most one request in flight and one waiting.
//! A new request replaces the waiting one. The one in flight is left to finish if it is quick, so
//! that the picture follows a drag, and is cancelled otherwise. A channel's answers therefore
//! arrive in the order asked, and a late one can never overwrite a newer one.

mod client;
mod connection;
mod lane;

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
    /// [`stop`] ended the request before the engine had anything to say.
    Stopped,
    /// As in [`Status::Failed`].
    Failed(String),
}

/// Sends the request now, whether or not the answer is awaited.
pub fn ask(request: Request) -> impl Future<Output = Result<Reply, EngineError>> + 'static {
    let answer = Station::of(request.channel()).with(|client| client.ask(&request));
    // The client drops a request that another has replaced.
    async { answer.await.unwrap_or(Err(EngineError::Superseded)) }
}

/// Ends whatever the channel is doing. A stopped analysis may still answer with what it has.
pub fn stop(channel: Channel) {
    Station::of(channel).with(|client| client.stop(channel));
}

/// How far the channel's request has come. Quick requests report nothing.
pub fn progress(channel: Channel) -> Signal<Option<Progress>> {
    Station::of(channel).with(|client| client.progress(channel)).into()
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
