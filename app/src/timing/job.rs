//! A sequence of real runs, with its progress and its Stop.

use std::cell::Cell;
use std::fmt;

use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::engine::Asker;
use crate::engine::runner::{self, RunError};
use crate::widgets::{Glyph, Icon};

/// Only one runs at a time on a page, since two would spoil each other's times.
#[derive(Clone, Copy)]
pub struct Job {
    pub asker: Asker,
    /// Why the last attempt ended early, as a sentence.
    pub problem: RwSignal<Option<String>>,
    tick: RwSignal<Option<Tick>>,
    task: StoredValue<Option<AbortHandle>>,
}

/// What a job is doing. `done` and `total` count runs, and are zero for a step that has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub label: String,
    pub done: u32,
    pub total: u32,
}

thread_local! {
    static LATEST: Cell<Option<Job>> = const { Cell::new(None) };
}

impl Job {
    /// It stops when the component that made it leaves the page.
    pub fn new() -> Job {
        let job = Job {
            asker: Asker::new(),
            problem: RwSignal::new(None),
            tick: RwSignal::new(None),
            task: StoredValue::new(None),
        };
        on_cleanup(move || job.stop());
        job
    }

    pub fn start(self, work: impl Future<Output = Result<(), RunError>> + 'static) {
        self.start_boxed(work.boxed_local());
    }

    pub fn report(self, tick: Tick) {
        self.tick.set(Some(tick));
    }

    /// `None` while it does not run.
    pub fn tick(self) -> Option<Tick> {
        self.tick.get()
    }

    pub fn is_running(self) -> bool {
        self.tick.read().is_some()
    }

    pub fn stop(self) {
        if let Some(task) = self.task.try_update_value(Option::take).flatten() {
            task.abort();
            runner::stop();
            self.asker.stop();
            self.tick.try_set(None);
        }
    }

    /// It moves only between runs. A spinner would take some of a core from them, at every frame.
    pub fn progress_bar(self) -> AnyView {
        let share =
            move || self.tick().map_or(0.0, |it| f64::from(it.done) / f64::from(it.total.max(1)));
        view! { <progress class="job-progress" aria-hidden="true" value=share hidden=move || !self.is_running() /> }.into_any()
    }

    /// Its progress with a Stop button, or else why it failed, or else nothing.
    pub fn status(self) -> AnyView {
        view! {
            <div class="notice busy job-status" hidden=move || !self.is_running()>
                {self.progress_bar()}
                <p>{move || self.tick().map(|tick| tick.to_string())}</p>
                <button type="button" class="button small" on:click=move |_| self.stop()>
                    <Icon glyph=Glyph::Stop />"Stop"
                </button>
            </div>
            {move || self.problem.get().map(|text| view! { <div class="notice danger job-status" role="alert"><p>{text}</p></div> })}
        }
        .into_any()
    }

    fn start_boxed(self, work: LocalBoxFuture<'static, Result<(), RunError>>) {
        if let Some(other) = LATEST.replace(Some(self)) {
            other.stop();
        }
        self.problem.set(None);
        self.report(Tick::step("Compiling for the workers"));
        let (task, handle) = abortable(async move {
            if let Err(RunError::Failed(problem)) = work.await {
                self.problem.set(Some(problem));
            }
            self.tick.set(None);
            self.task.set_value(None);
        });
        self.task.set_value(Some(handle));
        spawn_local(async move { _ = task.await });
    }
}

impl Tick {
    pub fn step(label: &str) -> Tick {
        Tick { label: label.into(), done: 0, total: 0 }
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.total {
            0 => write!(out, "{}…", self.label),
            total => write!(out, "{}: run {} of {total}…", self.label, self.done + 1),
        }
    }
}
