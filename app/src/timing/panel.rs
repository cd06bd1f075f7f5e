//! A button that times some programs, and the table that it fills.

use std::sync::Arc;

use charts::number::{counted, short};
use leptos::prelude::*;
use models::statistics::ratio;

use super::samples::empty_table;
use super::{Contender, Job, REPEATS, Timed, caveats, sample_table, time_by_rounds};
use crate::widgets::{Glyph, Icon};

/// A job that times a list of contenders, and keeps the results.
#[derive(Clone, Copy)]
pub struct Stopwatch {
    job: Job,
    results: RwSignal<Option<Arc<Vec<Timed>>>>,
}

impl Stopwatch {
    pub fn new() -> Stopwatch {
        Stopwatch { job: Job::new(), results: RwSignal::new(None) }
    }

    pub fn start(self, contenders: Vec<Contender>) {
        let Stopwatch { job, results } = self;
        results.set(None);
        job.start(async move {
            let show = |so_far: &[Timed]| results.set(Some(Arc::new(so_far.to_vec())));
            let report = |tick| job.report(tick);
            time_by_rounds(job.asker, &contenders, REPEATS, &report, &show).await.map(drop)
        });
    }

    pub fn stop(self) {
        self.job.stop();
    }

    pub fn is_running(self) -> bool {
        self.job.is_running()
    }

    /// They grow by a round at a time, and the rounds before a stop are kept.
    pub fn results(self) -> Option<Arc<Vec<Timed>>> {
        self.results.get()
    }

    pub fn status(self) -> AnyView {
        self.job.status()
    }
}

#[component]
pub fn TimingPanel(
    #[prop(into)] contenders: Signal<Vec<Contender>>,
    /// The words on the button.
    #[prop(default = "Time it on this device")]
    action: &'static str,
    /// For a caller that reads the results too.
    #[prop(default = Stopwatch::new())]
    stopwatch: Stopwatch,
) -> impl IntoView {
    let contenders = Memo::new(move |_| contenders.get());
    Effect::watch(move || contenders.with(|_| ()), move |(), _, _| stopwatch.stop(), false);
    let is_outdated = Memo::new(move |_| {
        let are_current = |results: Arc<Vec<Timed>>| {
            results.iter().map(|timed| &timed.contender).eq(contenders.read().iter())
        };
        stopwatch.results().is_some_and(|results| !are_current(results))
    });
    let is_running = Memo::new(move |_| stopwatch.is_running());
    let note = move || match stopwatch.results() {
        Some(_) if is_outdated.get() => "Measured before your last change. Time it again.".into(),
        Some(results) => describe_method(&results),
        None => format!("Real runs: a warm-up, and then {REPEATS} of each, taking turns."),
    };
    let table = move || match stopwatch.results() {
        Some(results) => sample_table(&results),
        None => empty_table(&contenders.read()),
    };
    let findings = move || {
        let results = stopwatch.results().filter(|_| !is_running.get() && !is_outdated.get())?;
        Some(view! {
            {compare_pair(&results).map(|text| view! { <p class="timed-verdict" data-testid="ratio">{text}</p> })}
            {caveat_list(&results)}
        })
    };
    view! {
        <div class="timing-panel">
            <div class="timing-bar">
                <button type="button" class="button" on:click=move |_| stopwatch.start(contenders.get_untracked())>
                    <Icon glyph=Glyph::Bolt />{action}
                </button>
                <p class="hint" hidden=is_running>{note}</p>
                {stopwatch.status()}
            </div>
            <div class="timing-results" class:outdated=is_outdated>{table}</div>
            <div class="timing-results" role="status">{findings}</div>
        </div>
    }
    .into_any()
}

pub fn caveat_list(results: &[Timed]) -> AnyView {
    let notice = |text| view! { <div class="notice warning" data-testid="timing-caveat"><p>{text}</p></div> };
    caveats(results).into_iter().map(notice).collect_view().into_any()
}

fn describe_method(results: &[Timed]) -> String {
    let runs = results.first().map_or(0, |timed| timed.samples.len());
    let on = match results.iter().filter_map(|timed| timed.contender.workers).max() {
        Some(most) if most > 1 => format!(", on up to {most} workers"),
        _ => String::new(),
    };
    format!("{} of each{on}. Speed is against the first row.", counted(runs as u64, "run"))
}

fn compare_pair(results: &[Timed]) -> Option<String> {
    let [before, after] = results else { return None };
    let (slow, fast) =
        if before.median() >= after.median() { (before, after) } else { (after, before) };
    let gain = ratio(slow.spread(), fast.spread());
    let (slow, fast) = (&slow.contender.label, &fast.contender.label);
    let range = format!("{}× to {}× over all the runs", short(gain.least), short(gain.most));
    let median = short(gain.median);
    Some(match gain.is_clear() {
        true => format!("“{fast}” is {median}× as fast as “{slow}” ({range})."),
        false => format!(
            "No clear difference. By the medians “{fast}” is {median}× as fast, but the runs overlap ({range})."
        ),
    })
}
