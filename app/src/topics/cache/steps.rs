//! Stepping through the accesses. The engine sends one frame at a time.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use models::cache::Frame;
use protocol::cache::CacheFrameRequest;
use protocol::{Channel, Reply, Request};

use super::study::{Report, Study};
use super::{lines, maps, narration};
use crate::engine::Asker;
use crate::experiment::{Query, Unanswered, ask_for, sweep_status};
use crate::figures::{Stepper, StepperBar};

#[derive(Clone, Copy)]
pub struct Steps {
    study: Study,
    stepper: Stepper,
    frames: Query<Frame>,
    pub shown: Memo<Option<Shown>>,
}

/// A frame, with the report whose names it uses.
#[derive(Clone)]
pub struct Shown {
    pub report: Report,
    pub frame: Arc<Frame>,
}

const MOST_ACCESSES_PLAYED_UNASKED: u32 = 1_000_000;

impl Steps {
    pub fn new(study: Study) -> Steps {
        let last = Memo::new(move |_| {
            let accesses = study.report.get().map_or(0, |report| report.summary.accesses());
            u32::try_from(accesses).unwrap_or(u32::MAX)
        });
        let stepper = study.panel.stepper(last.into());
        // Playing would disturb a timing, and in a long run would keep the engine busy unasked.
        Effect::new(move || {
            let is_long = last.get() > MOST_ACCESSES_PLAYED_UNASKED;
            if study.stopwatch.is_running() || is_long {
                // It comes after the stepper's own decision to play.
                request_animation_frame(move || {
                    if !study.refusal.is_disposed() {
                        stepper.pause();
                    }
                });
            }
        });
        let wanted = Memo::new(move |_| {
            let (report, step) = (study.query.latest()?.id, stepper.position().into());
            Some(CacheFrameRequest { report, step, seeks_miss: false })
        });
        let asked = RwSignal::new(None::<CacheFrameRequest>);
        let frames =
            Query::new(Channel::CacheFrame, move || asked.get().map(Request::CacheFrame), pick);
        // A far step means running the program again, which the next step must not cancel.
        Effect::new(move || {
            let (wanted, before) = (wanted.get(), asked.get_untracked());
            let is_same_report = wanted.map(|it| it.report) == before.map(|it| it.report);
            if wanted != before && !(frames.is_pending() && is_same_report) {
                asked.set(wanted);
            }
        });
        Effect::new(move || {
            if frames.failure() == Some(Unanswered::Forgotten) {
                study.query.retry();
            }
        });
        let shown = Memo::new(move |before: Option<&Option<Shown>>| {
            let fresh = || match (frames.latest_request()?, study.report.get()?) {
                (Request::CacheFrame(asked), report) if asked.report == report.id => {
                    Some(Shown { report, frame: frames.latest()? })
                }
                _ => None,
            };
            fresh().or_else(|| before.cloned().flatten())
        });
        Steps { study, stepper, frames, shown }
    }

    pub fn view(self) -> AnyView {
        let Steps { study, stepper, frames, shown } = self;
        let narration =
            Signal::derive(move || shown.read().as_ref().map(narration::of).unwrap_or_default());
        let asker = Asker::new();
        view! {
            <div class="cache-steps" class:outdated=study.is_outdated data-step=move || Some(shown.get()?.frame.step)>
                <div class="cache-address">
                    {move || shown.read().as_ref().map(lines::address)}
                    <button type="button" class="button small" on:click=move |_| self.seek_miss(asker)>"Next miss"</button>
                </div>
                <div class="cache-scene">
                    {lines::caches(shown)}
                    {maps::arrays(shown)}
                </div>
                <StepperBar stepper narration />
                {sweep_status(frames, "")}
            </div>
        }
        .into_any()
    }

    fn seek_miss(self, asker: Asker) {
        self.stepper.pause();
        let Some(report) = self.study.report.get_untracked() else { return };
        let step = u64::from(untrack(|| self.stepper.position())) + 1;
        let request = CacheFrameRequest { report: report.id, step, seeks_miss: true };
        spawn_local(async move {
            if let Ok(frame) = ask_for(asker, Request::CacheFrame(request), pick).await
                && self.study.report.try_get_untracked() == Some(Some(report))
            {
                self.stepper.go_to(u32::try_from(frame.step).unwrap_or(u32::MAX));
            }
        });
    }
}

fn pick(reply: Reply) -> Option<Frame> {
    match reply {
        Reply::CacheFrame(frame) => Some(*frame),
        _ => None,
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Shown) -> bool {
        self.report == other.report && self.frame.step == other.frame.step
    }
}
