//! The experiment on this device's real units.

use std::sync::Arc;

use charts::number::{counted, grouped};
use leptos::prelude::*;
use models::Provenance::Measured;
use models::knobs::Settings;
use models::mapping::trial::TrialReport;
use protocol::mapping::TrialRequest;
use protocol::{Channel, Progress, Reply, Request};

use super::lanes::lanes;
use super::{Lab, heading, results, words};
use crate::engine::runner::RunError;
use crate::experiment::{Unanswered, ask_for};
use crate::timing::{Job, Tick};
use crate::widgets::{Glyph, Icon};

/// Changing one of these leaves a real run's results as they are.
const ONLY_SIMULATED: [&str; 6] =
    ["described", "tasks", "items", "noise", "shortfall", "ranking_time"];

pub fn view(lab: Lab) -> AnyView {
    let job = job_with_progress("Running on the real units");
    let result = RwSignal::new(None::<(Settings, Arc<TrialReport>)>);
    let run = move |_| {
        let settings = lab.settings.get_untracked();
        let rounds = settings.whole("rounds") as u32;
        start(lab, job, rounds, move |report| result.set(Some((settings, Arc::new(report)))));
    };
    let is_outdated = Memo::new(move |_| {
        let differ = |(then, now): ((&str, &str), (&str, &str))| {
            then != now && !ONLY_SIMULATED.contains(&now.0)
        };
        result
            .get()
            .is_some_and(|(then, _)| then.iter().zip(lab.settings.read().iter()).any(differ))
    });
    let note = move || match result.get() {
        Some(_) if is_outdated.get() => "Measured before your last change. Run it again.".into(),
        Some((_, report)) => method(&report),
        None => "It takes a few seconds. Close other programs first.".into(),
    };
    let body = move || {
        match result.get() {
        Some((_, report)) => findings(&report),
        None => view! {
            <p class="mapping-invitation">
                "The same policy code places the four built-in operators on one scalar core, one SIMD core and \
                 all workers, and pays for every decision and every switch. Which will win here?"
            </p>
        }
        .into_any(),
    }
    };
    let experiment = Signal::derive(move || result.get()?.1.experiment.clone().map(Arc::new));
    let export = move || {
        result
            .read()
            .is_some()
            .then(|| results::csv_button("measured strategies", Measured, experiment))
    };
    view! {
        {heading("On this device", Measured.into(), export.into_any())}
        <div class="timing-bar">
            <button type="button" class="button primary" on:click=run><Icon glyph=Glyph::Bolt />"Run on this device"</button>
            <p class="hint" hidden=move || job.is_running()>{note}</p>
            {job.status()}
        </div>
        <div class="timing-results mapping-measured" class:outdated=is_outdated>{body}</div>
    }
    .into_any()
}

pub fn job_with_progress(label: &'static str) -> Job {
    let job = Job::new();
    let (progress, is_running) =
        (job.asker.progress(Channel::Trial), Memo::new(move |_| job.is_running()));
    Effect::new(move || match progress.get() {
        _ if !is_running.get() => {}
        Some(Progress::Sweeping { done, .. }) => {
            job.report(Tick::step(&format!("{label}: {done}%")))
        }
        _ => job.report(Tick::step(label)),
    });
    job
}

/// With no rounds it only measures the units.
pub fn start(lab: Lab, job: Job, rounds: u32, take: impl FnOnce(TrialReport) + 'static) {
    // An animation would take a core from the workers.
    lab.stepper.pause();
    let request = Request::Trial(TrialRequest { settings: lab.settings.get_untracked(), rounds });
    job.start(async move {
        let pick = |reply| if let Reply::Trial(report) = reply { Some(*report) } else { None };
        ask_for(job.asker, request, pick).await.map(take).map_err(run_error)
    });
}

pub fn run_error(why: Unanswered) -> RunError {
    match why {
        Unanswered::Failed(reason) => RunError::Failed(reason),
        _ => RunError::Stopped,
    }
}

pub fn missing_workers(report: &TrialReport) -> Option<AnyView> {
    let text = format!(
        "This page is not cross-origin isolated, so workers cannot share memory. The unit “workers” and the \
         split are missing, and the clock ticks only every {}.",
        words::time(report.equipment.tick)
    );
    let notice = || {
        view! { <div class="notice warning" data-testid="no-workers"><p>{text}</p></div> }
            .into_any()
    };
    (!report.equipment.has_workers()).then(notice)
}

fn findings(report: &TrialReport) -> AnyView {
    let Some(experiment) = &report.experiment else { return ().into_any() };
    let whole_rounds = report.round_times.last().into_iter().flatten().map(|&it| words::time(it));
    let whole_rounds = whole_rounds.collect::<Vec<_>>().join(", ");
    view! {
        {missing_workers(report)}
        {results::table(experiment, Measured)}
        {lanes(experiment)}
        <p class="hint" data-rounds=format!("{:?}", report.round_times)>
            {format!(
                "A time is the sum of each step’s median. Whole adaptive rounds took {whole_rounds}. Energy, for a \
                 task, is measured time by described power."
            )}
        </p>
    }
    .into_any()
}

fn method(report: &TrialReport) -> String {
    let (tasks, steps) =
        report.experiment.as_ref().map_or((0, 0), |it| (it.task_count(), it.steps.len()));
    format!(
        "{} of {} tasks, on {}. Small tasks are repeated, to make {steps} steps long enough to time.",
        counted(report.round_times.first().map_or(0, Vec::len) as u64, "round"),
        grouped(tasks.into()),
        counted(report.equipment.workers.into(), "worker"),
    )
}
