//! The sweeps behind the charts. Each follows a setup, and rests while that is `None`.

use charts::number;
use leptos::prelude::*;
use protocol::{
    Channel, GrainSweep, Progress, Reply, Request, Setup, SpeedupRequest, SpeedupSweep, Subject,
};

use super::Query;

/// The number of workers is what a sweep varies, so moving that slider must not start another.
pub fn speedup_request(mut setup: Setup) -> SpeedupRequest {
    setup.schedule.workers = 1;
    SpeedupRequest { setup, most_workers: models::SLIDER_WORKERS }
}

pub fn speedup_sweep(setup: Signal<Option<Setup>>) -> Query<SpeedupSweep> {
    let request = move || Some(Request::Speedup(speedup_request(setup.get()?)));
    Query::new(Channel::Speedup, request, |reply| match reply {
        Reply::Speedup(sweep) => Some(sweep),
        _ => None,
    })
}

pub fn grain_sweep(setup: Signal<Option<Setup>>) -> Query<GrainSweep> {
    let request = move || {
        let mut setup = setup.get()?;
        if let Subject::Program(program) = &mut setup.subject {
            program.grain = None;
        }
        Some(Request::Grain(setup))
    };
    Query::new(Channel::Grain, request, |reply| match reply {
        Reply::Grain(sweep) => Some(sweep),
        _ => None,
    })
}

/// Over a chart: the progress of a slow sweep, or why it has no answer.
pub fn sweep_status<T: Send + Sync + 'static>(query: Query<T>, purpose: &'static str) -> AnyView {
    let progress = query.progress;
    let failure = Memo::new(move |_| query.failure());
    let is_slow = Memo::new(move |_| query.is_slow());
    let text = move || match failure.get() {
        Some(failure) => failure.reason(),
        None => progress.get().map(describe_progress).unwrap_or_default(),
    };
    let act = move |_| if is_slow.get_untracked() { query.stop() } else { query.retry() };
    view! {
        <div class="notice sweep-status" hidden=move || !is_slow.get() && failure.read().is_none()>
            <span class="spinner" hidden=move || !is_slow.get() />
            <p>{purpose} {text}</p>
            <button class="button small" on:click=act>{move || if is_slow.get() { "Cancel" } else { "Try again" }}</button>
        </div>
    }
    .into_any()
}

pub fn describe_progress(progress: Progress) -> String {
    match progress {
        Progress::Analysing { operations } => {
            format!("Running the program: {} operations so far…", number::short(operations as f64))
        }
        Progress::Sweeping { done, total } => format!("Simulating: {done} of {total}…"),
    }
}
