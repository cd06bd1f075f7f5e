//! What is being simulated, and the engine's report on it.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use lessons::cache_lab;
use protocol::cache::{CacheReport, CacheSetup, Source};
use protocol::{Channel, Program, Reply, Request};

use super::trace::LargeTrace;
use crate::experiment::{Query, Unanswered, describe_progress};
use crate::timing::Stopwatch;
use crate::topics::Panel;
use crate::widgets::with_code;

#[derive(Clone, Copy)]
pub struct Study {
    pub panel: Panel,
    /// One that is too large for a draft or a link. It stands in for the setting.
    pub large_trace: RwSignal<Option<LargeTrace>>,
    /// Why a file or a paste was not taken.
    pub refusal: RwSignal<Option<String>>,
    pub setup: Memo<CacheSetup>,
    pub program: Memo<Option<Program>>,
    pub is_trace: Memo<bool>,
    pub query: Query<CacheReport>,
    /// The last that came. It stays up while a slider moves, and while an edit does not compile.
    pub report: Memo<Option<Report>>,
    pub is_outdated: Memo<bool>,
    /// Whether the program has a before and an after.
    pub is_pair: Memo<bool>,
    pub stopwatch: Stopwatch,
}

/// Compares by its id alone.
#[derive(Clone)]
pub struct Report(pub Arc<CacheReport>);

impl Study {
    pub fn new(panel: Panel) -> Study {
        let large_trace = RwSignal::new(None::<LargeTrace>);
        let setup = Memo::new(move |_| {
            let mut setup = cache_lab::setup(&panel.state());
            if let (Source::Trace(text), Some(large)) = (&mut setup.source, large_trace.get()) {
                *text = large.text;
            }
            setup
        });
        let program = Memo::new(move |_| cache_lab::program(&panel.state()));
        let query = report_on(move || panel.surroundings.is_awake.get().then(|| setup.get()));
        let report = Memo::new(move |before: Option<&Option<Report>>| {
            query.latest().map(Report).or_else(|| before.cloned().flatten())
        });
        let is_outdated = Memo::new(move |_| query.failure().is_some() || query.is_slow());
        let is_pair = Memo::new(move |_| {
            report.get().is_some_and(|it| it.sliders.iter().any(|it| it.name == cache_lab::AFTER))
        });
        let is_trace = Memo::new(move |_| program.read().is_none());
        let refusal = RwSignal::new(None);
        Study {
            panel,
            large_trace,
            refusal,
            setup,
            program,
            is_trace,
            query,
            report,
            is_outdated,
            is_pair,
            stopwatch: Stopwatch::new(),
        }
    }

    /// Progress, or what is wrong.
    pub fn status(self) -> AnyView {
        let query = self.query;
        let is_busy = Memo::new(move |_| {
            let is_slow = query.progress.read().is_some() || self.report.read().is_none();
            query.is_pending() && is_slow
        });
        let progress =
            move || query.progress.get().map_or("Working it out…".into(), describe_progress);
        let problem = Memo::new(move |_| match query.failure() {
            Some(failure) => Some(failure.reason()),
            None => {
                let fault = query.current()?.ending.fault_sentence()?;
                Some(format!("{fault} These figures are for the part that ran."))
            }
        });
        let can_retry = move || query.failure() == Some(Unanswered::Stopped);
        view! {
            <div class="notice pane-status busy" hidden=move || !is_busy.get()>
                <span class="spinner" />
                <p>{progress}</p>
                <button type="button" class="button small" on:click=move |_| query.stop()>"Stop"</button>
            </div>
            <div class="notice danger pane-status" role="alert" data-testid="cache-problem" hidden=move || problem.read().is_none()>
                <p>{move || problem.get().map(|text| with_code(&text))}</p>
                <button type="button" class="button small" hidden=move || !can_retry() on:click=move |_| query.retry()>"Try again"</button>
            </div>
        }
        .into_any()
    }
}

pub fn report_on(
    setup: impl Fn() -> Option<CacheSetup> + Send + Sync + 'static,
) -> Query<CacheReport> {
    Query::new(
        Channel::Cache,
        move || setup().map(Request::Cache),
        |reply| match reply {
            Reply::Cache(report) => Some(*report),
            _ => None,
        },
    )
}

impl PartialEq for Report {
    fn eq(&self, other: &Report) -> bool {
        self.id == other.id
    }
}

impl Deref for Report {
    type Target = CacheReport;

    fn deref(&self) -> &CacheReport {
        &self.0
    }
}
